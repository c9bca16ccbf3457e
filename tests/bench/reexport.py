"""Reshapes each NAME.a.onnx to the input shapes of NAME.b.onnx, and compares the two on ONNX Runtime.

Each pair is reshaped to the static size, to a symbolic size and to a symbolic batch, as exported and after `simplify`.
The verdict is `right`, `asked` (right after `--follow '*'`), `rejected` or `wrong`. export_pairs.py writes the pairs.
usage: reexport.py LAPIDARY_CLI MODEL.a.onnx...
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

Feed = dict[str, np.ndarray]


def run_cli(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.argv[1], *map(str, arguments)], capture_output=True, text=True, check=False)


def run_model(path: Path, feed: Feed) -> list[np.ndarray]:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options).run(None, feed)


def generate_inputs(path: Path, batch_size: int = 1) -> Feed:
    generator = np.random.default_rng(0)
    feed = {}
    for value in onnx.load(path).graph.input:
        shape = [batch_size, *(dim.dim_value for dim in value.type.tensor_type.shape.dim[1:])]
        if value.name == "attention_mask":
            feed[value.name] = (np.arange(shape[1]) < shape[1] - 2 - 3 * np.arange(batch_size)[:, None]).astype(
                np.int64
            )
        elif value.name == "input_ids":
            feed[value.name] = generator.integers(1, 499, shape)
        else:
            feed[value.name] = generator.standard_normal(shape, dtype=np.float32)
    return feed


def has_outputs(path: Path, feed: Feed, expected: list[np.ndarray]) -> bool:
    try:
        onnx.checker.check_model(path, full_check=True)
        return all(
            actual.shape == reference.shape and np.allclose(actual, reference, 1e-3, 1e-4 * np.abs(reference).max())
            for actual, reference in zip(run_model(path, feed), expected, strict=True)
        )
    except Exception as error:  # the model is invalid, or does not run
        print(f"  {error}"[:300])
        return False


def judge(source: Path, shapes: dict[str, list], feed: Feed, expected: list[np.ndarray], output: Path) -> str:
    command = ["reshape", source, "-o", output, *(f"--input={k}={','.join(map(str, v))}" for k, v in shapes.items())]
    verdict, result = "right", run_cli(*command)
    if "--follow" in result.stderr:
        print(f"  {result.stderr.splitlines()[1]}"[:300])
        verdict, result = "asked", run_cli(*command, "--follow", "*")
    limit = re.search(r"No size above (\d+)", result.stderr)
    if result.returncode != 0 or (limit and int(limit[1]) < max(max(value.shape) for value in feed.values())):
        print(f"  {result.stderr.splitlines()[0]}"[:400])
        return "rejected"
    return verdict if has_outputs(output, feed, expected) else "wrong"


def judge_pair(source: Path, directory: Path) -> dict[str, str]:
    reference = source.with_name(source.name.replace(".a.", ".b."))
    feed, batch = generate_inputs(reference), generate_inputs(source, 3)
    expected = run_model(reference, feed)
    samples = [run_model(source, {name: value[[i]] for name, value in batch.items()}) for i in range(3)]
    static = {name: list(value.shape) for name, value in feed.items()}
    symbolic = {
        name: [size if size == batch[name].shape[axis] or axis == 0 else f"D{axis}" for axis, size in enumerate(shape)]
        for name, shape in static.items()
    }
    cases = {
        "static": (static, feed, expected),
        "symbolic": (symbolic, feed, expected),
        "batch": (
            {name: ["N", *value.shape[1:]] for name, value in batch.items()},
            batch,
            [np.concatenate(parts) for parts in zip(*samples, strict=True)],
        ),
    }
    verdicts = {name: judge(source, *case, directory / "out.onnx") for name, case in cases.items()}
    run_cli("simplify", source, "-o", directory / "simplified.onnx")
    verdicts["simplified"] = judge(directory / "simplified.onnx", *cases["static"], directory / "out.onnx")
    return verdicts


def main() -> None:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for source in map(Path, sys.argv[2:]):
        if run_cli("check", source).returncode != 0 or run_cli("run", source).returncode != 0:
            print(source.name, "is an invalid export")
            continue
        with tempfile.TemporaryDirectory() as directory:
            verdicts = judge_pair(source, Path(directory))
        print(source.name, *verdicts.values(), flush=True)
        for case, verdict in verdicts.items():
            totals[case][verdict] += 1
    for case, counts in totals.items():
        print(case, dict(counts))


if __name__ == "__main__":
    main()
