"""Times a lapidary-cli subcommand against ONNX's Python package: onnx_compose.py CLI BERT prefix|merge|extract."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SPLIT_VALUE = "/model/encoder/layer.5/output/LayerNorm/LayerNormalization_output_0"


def measure_command(command: list[str], directory: str) -> tuple[float, float]:
    """Returns the elapsed seconds, and the peak RSS of the largest process in megabytes."""
    Path(directory, "out.onnx").unlink(missing_ok=True)
    os.sync()  # so that the previous run's pending writes are not timed
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main(cli: str, model: str, operation: str) -> None:
    pairs = [(SPLIT_VALUE, SPLIT_VALUE), ("attention_mask", "attention_mask"), ("input_ids", "input_ids")]
    cli_arguments, onnx_code = {
        "prefix": (
            [model, "p/"],
            f"onnx.save(onnx.compose.add_prefix(onnx.load({model!r}), 'p/', inplace=True), 'out.onnx')",
        ),
        "extract": (
            [model, "--to", SPLIT_VALUE],
            f"onnx.utils.extract_model({model!r}, 'out.onnx', ['input_ids', 'attention_mask'], [{SPLIT_VALUE!r}])",
        ),
        "merge": (
            ["head.onnx", "tail.onnx", "--prefix2", "b/", "--connect", *(f"{a}={b}" for a, b in pairs)],
            "a, b = onnx.load('head.onnx'), onnx.load('tail.onnx');"
            f"onnx.save(onnx.compose.merge_models(a, b, {pairs!r}, prefix2='b/'), 'out.onnx')",
        ),
    }[operation]
    with tempfile.TemporaryDirectory() as directory:
        if operation == "merge":
            for name, option in ("head.onnx", "--to"), ("tail.onnx", "--from"):
                measure_command(
                    [cli, "extract", model, "-o", name, *(f"{option}={value}" for value, _ in pairs)], directory
                )
        commands = (
            [cli, operation, "-o", "out.onnx", *cli_arguments],
            [sys.executable, "-c", f"import onnx; {onnx_code}"],
        )
        runs = [[measure_command(command, directory) for command in commands] for _ in range(3)]
    (seconds, megabytes), (onnx_seconds, onnx_megabytes) = (
        [statistics.median(run[tool][metric] for run in runs) for metric in (0, 1)] for tool in (0, 1)
    )
    print(json.dumps({"seconds": seconds, "MB": megabytes, "onnx_seconds": onnx_seconds, "onnx_MB": onnx_megabytes}))


if __name__ == "__main__":
    main(*sys.argv[1:])
