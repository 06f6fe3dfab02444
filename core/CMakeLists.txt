file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(core STATIC ${sources})
target_include_directories(core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(core PUBLIC libraries)
target_compile_options(core PUBLIC
  -Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers -Wno-missing-designated-field-initializers)
target_precompile_headers(core PRIVATE
  <algorithm> <deque> <expected> <functional> <map> <memory> <optional> <set> <span> <string> <variant>
  <vector>)

set_source_files_properties(
  base/digest.cpp base/hash_map.cpp base/sort.cpp base/strings.cpp input/splitter.cpp
  json/canonical.cpp json/compact.cpp json/fields.cpp json/reader.cpp json/snapshot.cpp json/value.cpp
  PROPERTIES COMPILE_OPTIONS "${KIVIEW_FAST}" SKIP_PRECOMPILE_HEADERS ON)
# Every row passes through these.
set_source_files_properties(
  base/instant.cpp base/text.cpp search/search.cpp catalog/catalog.cpp catalog/kinds.cpp catalog/runs.cpp verify/columns.cpp
  PROPERTIES COMPILE_OPTIONS "${KIVIEW_BRISK}" SKIP_PRECOMPILE_HEADERS ON)
