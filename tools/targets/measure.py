"""Counts the models that a real consumer runs correctly as exported, and after `prepare`.

A model is `missed` if it passes `check --target` and then fails. Dynamic dimensions become 1 on axis 0, and else 64.
usage: measure.py LAPIDARY_CLI NAME MODEL...
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
from consumers import Consumer, Feed, run_reference


def generate_inputs(path: Path) -> Feed:
    graph = onnx.load(path, load_external_data=False).graph
    generator = np.random.default_rng(0)
    feed: Feed = {}
    for value in graph.input:
        if all(value.name != weight.name for weight in graph.initializer):
            tensor = value.type.tensor_type
            dims = [max(dim.dim_value, 0) or (64 if axis else 1) for axis, dim in enumerate(tensor.shape.dim)]
            dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
            numbers = generator.standard_normal(dims) if dtype.kind == "f" else generator.integers(1, 100, dims)
            feed[value.name] = np.asarray(np.ones(dims) if "mask" in value.name else numbers, dtype)
    return feed


def measure_model(cli: str, consumer: Consumer, path: Path, prepared: Path) -> dict[str, bool]:
    def run_cli(*arguments: object) -> subprocess.CompletedProcess[str]:
        command = [cli, *map(str, arguments), "--target", consumer.name]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    feed = generate_inputs(path)
    try:
        expected = run_reference(path, feed)
    except Exception as error:  # ONNX Runtime's exceptions have no common base
        print(path.name, "has no reference:", str(error)[:200], flush=True)
        return {"without reference": True}
    fault = consumer.find_fault(path, feed, expected)
    passes_check = run_cli("check", path).returncode == 0
    shapes = [f"--input={name}={','.join(map(str, value.shape))}" for name, value in feed.items() if value.ndim]
    result = run_cli("prepare", path, "-o", prepared, *shapes, "--embed")
    remaining = (
        ("rejected", " ".join(result.stderr.split()))
        if result.returncode
        else consumer.find_fault(prepared, feed, expected)
    )
    verdicts = {
        "as exported": not fault,
        "after prepare": not remaining,
        "missed": bool(fault and passes_check) or bool(remaining and not result.returncode),
        "flagged but correct": not fault and not passes_check,
    }
    cause = remaining or (fault if passes_check else None)
    print(path.name, [key for key, holds in verdicts.items() if holds], str(cause or "")[:400], flush=True)
    return verdicts


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    real_consumer = Consumer(sys.argv[2])
    counts: Counter[str] = Counter()
    for model_path in map(Path, sys.argv[3:]):
        with tempfile.TemporaryDirectory() as directory:
            model_verdicts = measure_model(sys.argv[1], real_consumer, model_path, Path(directory) / "out.onnx")
            counts.update({key: int(holds) for key, holds in model_verdicts.items()})
    print(f"{real_consumer.name} {real_consumer.version}, of {len(sys.argv) - 3} models:", dict(counts))
