# The Emscripten package pins binaryen 117, which cannot do its optimised links, so a newer one gets its own prefix.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
