# Kept apart from the compilers, so that a change here does not make Emscripten build its system libraries again.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - unordered_dense=4.8.1
  - ccache=4.14
