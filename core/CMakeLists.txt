file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(core STATIC ${sources})
target_include_directories(core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(core PUBLIC libraries)
target_compile_options(core PUBLIC
  -Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers -Wno-missing-designated-field-initializers)
target_precompile_headers(core PRIVATE
  <algorithm> <deque> <expected> <functional> <map> <memory> <optional> <set> <span> <string> <variant> <vector>)

# Every byte passes through these.
set_source_files_properties(
  base/digest.cpp base/hash_map.cpp base/sort.cpp base/strings.cpp input/splitter.cpp
  json/canonical.cpp json/compact.cpp json/fields.cpp json/reader.cpp json/snapshot.cpp json/value.cpp
  PROPERTIES COMPILE_OPTIONS "${KIVIEW_FAST}" SKIP_PRECOMPILE_HEADERS ON)
# And every record through these.
set_source_files_properties(
  base/instant.cpp base/text.cpp catalog/catalog.cpp catalog/kinds.cpp catalog/records.cpp catalog/runs.cpp
  verify/columns.cpp verify/links.cpp analysis/ranking.cpp search/search.cpp
  PROPERTIES COMPILE_OPTIONS "${KIVIEW_BRISK}" SKIP_PRECOMPILE_HEADERS ON)
