# `ctest` runs the doctest suite in both builds, and a short seeded pass of each fuzz target in the native one.
file(GLOB test_sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${test_sources})
target_link_libraries(core_tests PRIVATE core)
target_compile_definitions(core_tests PRIVATE
  DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS
  KIVIEW_SAMPLES="${PROJECT_SOURCE_DIR}/data")
target_compile_options(core_tests PRIVATE -O0)
add_test(NAME core COMMAND core_tests)

if(EMSCRIPTEN)
  # The project's package.json would make Node read a .js file as an ES module.
  set_target_properties(core_tests PROPERTIES SUFFIX .cjs)
  target_link_options(core_tests PRIVATE -O1 -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sMAXIMUM_MEMORY=1536MB)
  return()
endif()

file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
foreach(source ${fuzz_sources})
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source} core/files.cpp)
  target_link_libraries(fuzz_${name} PRIVATE core)
  target_compile_definitions(fuzz_${name} PRIVATE
    KIVIEW_SAMPLES="${PROJECT_SOURCE_DIR}/data" KIVIEW_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds")
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  file(GLOB seeds CONFIGURE_DEPENDS fuzz/seeds/* ${PROJECT_SOURCE_DIR}/data/*.txt)
  list(JOIN seeds , seeds)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name}
    -seed=1 -runs=2000 -max_len=16384 -dict=${CMAKE_CURRENT_SOURCE_DIR}/fuzz/tokens.dict -seed_inputs=${seeds})
endforeach()
