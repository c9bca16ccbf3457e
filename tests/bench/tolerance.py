"""Counts the faults that `verify` misses, and the correct edits that Lapidary rejects.

ONNX Runtime's Python package and NumPy decide whether a seeded fault changes an output channel by 10% or more.

usage: tolerance.py LAPIDARY_CLI MODEL...
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import numpy_helper

ACTIVATIONS = {"Relu": "Softplus", "Sigmoid": "Softplus", "Tanh": "Softsign", "Erf": "Softsign", "HardSwish": "Relu"}
FAULTS_PER_KIND = 3
MIN_CHANNEL_CHANGE = 0.1
# The last convolution of each box and class branch of a YOLO head.
HEAD_BRANCH = re.compile(r"\.cv[23]\.\d\.2\.weight$")
Feed = dict[str, np.ndarray]


def run_cli(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.argv[1], *map(str, arguments)], capture_output=True, text=True, check=False)


def open_session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(path, options)


def generate_inputs(path: Path) -> Feed:
    generator = np.random.default_rng(0)
    feed = {}
    for value in open_session(path).get_inputs():
        defaults = (1, 3, 48, 320) if len(value.shape) == 4 else (1, 16)
        shape = [
            size if isinstance(size, int) else fallback for size, fallback in zip(value.shape, defaults, strict=True)
        ]
        if "float" in value.type:
            feed[value.name] = generator.standard_normal(shape).astype(np.float16).astype(np.float32)
        else:
            feed[value.name] = np.ones(shape, np.int64) if "mask" in value.name else generator.integers(0, 999, shape)
    return feed


def measure_channel_change(expected: np.ndarray, actual: np.ndarray, channel_axis: int) -> float:
    """The largest relative L2 change of a channel that reaches 1e-4. A matrix counts as one channel."""
    axes = tuple(axis for axis in range(expected.ndim) if expected.ndim < 3 or axis != channel_axis % expected.ndim)
    expected, actual = expected.astype(np.float64), np.nan_to_num(actual.astype(np.float64), nan=1e9)
    norms = np.sqrt((expected**2).sum(axes))
    changes = np.sqrt(((actual - expected) ** 2).sum(axes)) / np.maximum(norms, 1e-30)
    return float(np.where(np.abs(expected).max(axes) >= 1e-4, changes, 0).max())


def scale_weight(tensor: onnx.TensorProto, row: int | slice, factor: float) -> None:
    values = numpy_helper.to_array(tensor).copy()
    values[row] *= factor
    tensor.CopyFrom(numpy_helper.from_array(values, tensor.name))


def inject_faults(path: Path) -> Iterator[tuple[str, onnx.ModelProto]]:
    generator = np.random.default_rng(0)

    def list_weights(model: onnx.ModelProto) -> list[onnx.TensorProto]:
        constants = [node.attribute[0].t for node in model.graph.node if node.op_type == "Constant"]
        return [t for t in [*model.graph.initializer, *constants] if len(t.dims) > 1 and t.data_type in (1, 10)]

    def choose(indices: list[int]) -> list[int]:
        return list(generator.permutation(indices)[:FAULTS_PER_KIND])

    original = onnx.load(path)
    nodes = list(enumerate(original.graph.node))
    for index in choose([index for index, node in nodes if node.op_type in ACTIVATIONS]):
        model = onnx.load(path)
        model.graph.node[index].op_type = ACTIVATIONS[model.graph.node[index].op_type]
        yield f"activation of node {index}", model
    for index in choose([i for i, node in nodes if node.op_type in ("Sub", "Div", "Concat") and len(node.input) > 1]):
        model = onnx.load(path)
        inputs = model.graph.node[index].input
        inputs[0], inputs[1] = inputs[1], inputs[0]
        yield f"operands of node {index}", model
    weights = list_weights(original)
    branches = [index for index, tensor in enumerate(weights) if HEAD_BRANCH.search(tensor.name)]
    for index in choose(list(range(len(weights)))) + branches:
        for row, factor in ((slice(None), 1.1), (int(generator.integers(weights[index].dims[0])), 1.5)):
            model = onnx.load(path)
            scale_weight(list_weights(model)[index], row, factor)
            yield f"weight {weights[index].name} times {factor}", model


def count_misses(path: Path, half_path: Path, directory: Path, counts: Counter[str]) -> None:
    feed = generate_inputs(path)
    input_options = []
    for index, (name, values) in enumerate(feed.items()):
        np.save(directory / f"input{index}.npy", values)
        input_options += ["--input", f"{name}={directory}/input{index}.npy"]
    channel_axis = -1 if "input_ids" in feed or "rec" in path.name else 1
    faulty_path = directory / "faulty.onnx"
    for source, references in ((path, {"float32": path}), (half_path, {"float16": half_path, "conversion": path})):
        expected = open_session(source).run(None, feed)[0]
        for description, model in inject_faults(source):
            onnx.save(model, faulty_path)
            try:
                actual = open_session(faulty_path).run(None, feed)[0]
            except Exception:  # the fault makes the model invalid; the runtime's exceptions share no narrower base
                continue
            if actual.shape != expected.shape:
                continue
            if (change := measure_channel_change(expected, actual, channel_axis)) < MIN_CHANNEL_CHANGE:
                continue
            for kind, reference in references.items():
                counts[f"{kind} faults"] += 1
                if run_cli("verify", reference, faulty_path, *input_options).returncode == 0:
                    counts[f"{kind} misses"] += 1
                    print(f"{path.name}: {kind} miss: {description}, change {change:.2f}", flush=True)


def count_false_rejections(path: Path, half_path: Path, directory: Path, counts: Counter[str]) -> None:
    edited = directory / "edited.onnx"
    for source, output, *edit in (
        (path, half_path, "precision", "float16", "--keep-io"),
        (path, edited, "precision", "float16"),
        (path, edited, "simplify"),
        (path, edited, "opset", 21),
        (half_path, edited, "simplify"),
    ):
        for command in ((edit[0], source, "-o", output, *edit[1:]), ("verify", source, output)):
            counts["correct comparisons"] += 1
            if (result := run_cli(*command)).returncode != 0:
                counts["false rejections"] += 1
                print(f"{path.name}: {command[0]} rejected {source.name} {edit}: {result.stderr}", flush=True)
                run_cli(edit[0], source, "-o", output, *edit[1:], "--force")


def main() -> None:
    counts: Counter[str] = Counter()
    for path in map(Path, sys.argv[2:]):
        with tempfile.TemporaryDirectory() as name:
            directory = Path(name)
            count_false_rejections(path, directory / "half.onnx", directory, counts)
            count_misses(path, directory / "half.onnx", directory, counts)
    print("\n".join(f"{key}: {count}" for key, count in sorted(counts.items())))


if __name__ == "__main__":
    main()
