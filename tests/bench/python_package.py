"""Times the installed Python package beside the onnx package. Each figure is the best of five.

usage: python_package.py LARGE_MODEL
"""

import subprocess
import sys
import timeit

import lapidary
import numpy as np
import onnx
import onnx.parser


def measure_milliseconds(call):
    return 1000 * min(timeit.repeat(call, number=1, repeat=5))


def measure_import(module):
    script = f"import time; start = time.perf_counter(); import {module}; print(time.perf_counter() - start)"
    return 1000 * min(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(5))


print(f"import: {measure_import('lapidary'):.0f} ms, onnx {measure_import('onnx'):.0f} ms")
ours = measure_milliseconds(lambda: lapidary.load(sys.argv[1]).inputs)
peer = measure_milliseconds(lambda: onnx.load(sys.argv[1]).graph.input)
print(f"load and list inputs: {ours:.1f} ms, onnx {peer:.0f} ms")

nodes = " ".join(f"m{k} = MatMul(r{k}, w) r{k + 1} = Relu(m{k})" for k in range(5))
proto = onnx.parser.parse_model(
    f'<ir_version: 8, opset_import: ["" : 17]> g (float[1,32] r0) => (float[1,32] r5) {{ {nodes} }}'
)
proto.graph.initializer.append(onnx.numpy_helper.from_array(np.eye(32, dtype=np.float32), "w"))
model, feed = lapidary.load(proto), {"r0": np.ones((1, 32), np.float32)}
CALLS = {
    "load": lambda: lapidary.load(proto),
    "rename": lambda: model.rename({"r5": "y"}),
    "reshape": lambda: model.reshape({"r0": ["N", 32]}),
    "simplify": lambda: model.simplify(),
    "opset": lambda: model.opset(13),
    "precision": lambda: model.precision("float16"),
    "merge": lambda: model.merge(model, connect={"r5": "r0"}, prefix2="b/"),
    "prepare": lambda: model.prepare("opencv"),
    "quantize": lambda: model.quantize(samples=[feed]),
    "run": lambda: model.run(feed),
    "verify": lambda: lapidary.verify(model, model),
    "to_proto": model.to_proto,
}
print("ten nodes:", ", ".join(f"{name} {measure_milliseconds(call):.1f}" for name, call in CALLS.items()), "ms")
