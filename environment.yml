# Everything that builds, tests and lints Lapidary. ./dev installs it.
channels: [conda-forge]
dependencies:
  - cxx-compiler
  - gxx=15
  - cmake
  - ninja
  - ccache
  - mold
  - qt6-main=6.12
  - libonnx=1.22
  - libprotobuf=7.35
  - onnxruntime-cpp=1.24.2=*cpu*
  - libpng=1.6
  - zlib
  - libhwy=1.4
  - cli11=2.7
  - benchmark
  - clang=22.1.0
  - clang-tools=22.1.0
  - ruff
  - mypy
  - python=3.11
  - nanobind=2.12
  - scikit-build-core
  - patchelf
  - pip
  - pytest
  - onnx=1.22 # for the test models it carries
