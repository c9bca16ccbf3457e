# The headers against which ./dev package builds the wheel's module for Python 3.12 and later.
channels: [conda-forge]
dependencies:
  - python=3.12
