# Sets <name>_SOURCE_DIR for each library in libraries.json. One that sources.ts did not supply is cloned at its tag.
include(FetchContent)

file(READ ${CMAKE_CURRENT_LIST_DIR}/libraries.json libraries)
string(JSON count LENGTH "${libraries}")
math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
  foreach(field name git tag)
    string(JSON ${field} GET "${libraries}" ${index} ${field})
  endforeach()
  # We compile a few files of each ourselves; naming a folder that is not there keeps their own builds out.
  FetchContent_Declare(${name} GIT_REPOSITORY ${git} GIT_TAG ${tag} GIT_SHALLOW ON GIT_SUBMODULES "" SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
endforeach()
