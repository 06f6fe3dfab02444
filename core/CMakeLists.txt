file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(core STATIC ${sources})
target_include_directories(core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(core PUBLIC libraries)
target_compile_options(core PUBLIC
  -Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers -Wno-missing-designated-field-initializers)
target_precompile_headers(core PRIVATE
  <algorithm> <deque> <expected> <functional> <map> <memory> <optional> <set> <span> <string> <unordered_map>
  <unordered_set> <variant> <vector>)

set_source_files_properties(
  base/digest.cpp base/strings.cpp base/sort.cpp json/canonical.cpp json/reader.cpp json/value.cpp input/splitter.cpp
  PROPERTIES COMPILE_OPTIONS "${KIVIEW_FAST}" SKIP_PRECOMPILE_HEADERS ON)
