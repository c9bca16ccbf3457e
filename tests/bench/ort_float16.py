"""Converts a model to float16 with ONNX Runtime's Python converter: ort_float16.py IN OUT"""

import sys

import onnx
from onnxruntime.transformers.float16 import convert_float_to_float16

onnx.save(convert_float_to_float16(onnx.load(sys.argv[1])), sys.argv[2])
