# The real consumers of the tested targets. `./dev targets` installs it, and onnxruntime-web from npm.
channels: [conda-forge]
dependencies:
  - python=3.11
  - onnx=1.21
  - onnxruntime=1.26=*cpu*
  - py-opencv=4.13
  - libopenvino-intel-cpu-plugin
  - libopenvino-onnx-frontend
  - nodejs
