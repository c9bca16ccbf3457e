"""Times whole processes of lapidary-cli and lapidary: against the Python tools, and at ten times the model size.

usage: processes.py BIN MODELS [peers] [scale]

It needs a Python with onnx and onnxruntime. Each figure is the median of three runs, after one warm-up run.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BIN, MODELS = (Path(argument).resolve() for argument in sys.argv[1:3])
CLI = BIN / "lapidary-cli"


def measure_command(command, run_count=4):
    """Returns the median elapsed seconds, and the median peak RSS of the largest process in megabytes."""
    results = []
    for _ in range(run_count):
        subprocess.run("rm -rf out* && sync", shell=True, check=True)
        start = time.perf_counter()
        process = subprocess.Popen([str(argument) for argument in command], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {command}")
        results.append((time.perf_counter() - start, usage.ru_maxrss / 1024))
    return [statistics.median(column) for column in zip(*results[1:] or results, strict=True)]


def make_python_command(code):
    return [sys.executable, "-c", f"import onnx, numpy as np\n{code}"]


def benchmark_peers():
    resnet, bert, llama = (MODELS / f"{name}.onnx" for name in ("resnet50", "bert_base", "llama_32"))
    subprocess.run(
        make_python_command("np.save('x.npy', np.random.default_rng(0).standard_normal((1, 3, 224, 224), 'f'))")
    )
    run = f"import numpy as np, onnxruntime as o; s = o.InferenceSession('{resnet}')"
    run += "; np.save('out.npy', s.run(None, {'input': np.load('x.npy')})[0])"
    rows = {
        "info bert_base": ([CLI, "info", bert], make_python_command(f"onnx.load('{bert}')")),
        "check bert_base": (
            [CLI, "check", bert],
            make_python_command(f"onnx.checker.check_model('{bert}', full_check=True)"),
        ),
        "check llama_32": (
            [CLI, "check", llama],
            make_python_command(f"onnx.checker.check_model('{llama}', full_check=True)"),
        ),
        "rename bert_base": (
            [CLI, "rename", bert, "-o", "out.onnx", "out=y"],
            make_python_command(f"onnx.save(onnx.load('{bert}'), 'out.onnx')"),
        ),
        "JSON of resnet50": (
            [CLI, "convert", resnet, "out.json"],
            make_python_command(f"onnx.save(onnx.load('{resnet}'), 'out.json')"),
        ),
        "run resnet50": ([CLI, "run", resnet, "--input", "input=x.npy", "-o", "out"], [sys.executable, "-c", run]),
    }
    for name, commands in rows.items():
        (seconds, memory), (peer_seconds, peer_memory) = map(measure_command, commands)
        print(f"{name:18} {seconds:6.2f} s {memory:5.0f} MB  Python {peer_seconds:6.2f} s {peer_memory:5.0f} MB")


CHAIN_MODEL_SCRIPT = """
from onnx import helper as h
nodes, weights, elements, files = {}
graph = h.make_graph([], 'g', [h.make_tensor_value_info('v0', 1, [elements])],
                     [h.make_tensor_value_info(f'v{{nodes}}', 1, [elements])])
for i in range(nodes):
    graph.node.add(op_type='Add', name=f'/block.{{i // 100}}/add.{{i}}', input=[f'v{{i}}', f'w{{i % weights}}'],
                   output=[f'v{{i + 1}}'])
for i in range(weights):
    weight = graph.initializer.add(name=f'w{{i}}', data_type=1, dims=[elements], data_location=1)
    for key, value in dict(location=f'{{i % files}}.bin', offset=i // files * 4 * elements).items():
        weight.external_data.add(key=key, value=str(value))
for i in range(files):
    open(f'{{i}}.bin', 'wb').truncate(weights // files * 4 * elements)
open('m.onnx', 'wb').write(h.make_model(graph, ir_version=10).SerializeToString())
"""


def benchmark_scaling():
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    commands = {
        "open": [BIN / "lapidary", "--screenshot", "out.png", "m.onnx"],
        "check": [CLI, "check", "m.onnx"],
        "edit and save": [CLI, "rename", "m.onnx", "-o", "out.onnx", "v0=x"],
    }
    for factor in (1, 10):
        for name, sizes in {
            f"{20_000 * factor} nodes": (20_000 * factor, 1, 256, 1),
            f"{5000 * factor} weights": (5000 * factor, 5000 * factor, 256, 1),
            f"{500 * factor} data files": (500 * factor, 500 * factor, 256, 500 * factor),
            f"{2 * factor} GB": (20 * factor, 20 * factor, 25_000_000, 1),
        }.items():
            subprocess.run(make_python_command(CHAIN_MODEL_SCRIPT.format(sizes)), check=True)
            results = {job: measure_command(command, 1 if "GB" in name else 4) for job, command in commands.items()}
            print(f"{name:16}", *(f" {job} {s:.2f} s {mb:.0f} MB;" for job, (s, mb) in results.items()), flush=True)


if __name__ == "__main__":
    for part in sys.argv[3:] or ("peers", "scale"):
        with tempfile.TemporaryDirectory() as directory:
            os.chdir(directory)
            {"peers": benchmark_peers, "scale": benchmark_scaling}[part]()
