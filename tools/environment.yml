# Compilers, build tools and header-only libraries, all from conda-forge.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - cmake=4.4.4
  - ninja=1.13.2
  - clang-format=21.1.8
  - clang-tools=21.1.8
  - nlohmann_json=3.12.0
  - doctest=2.5.2
  - fonttools=4.67.0
