"""Runs ONNX models on a target's real consumer, in a child process, because consumers crash and hang.

The child reads one JSON request from each line of its standard input. It writes its version, and then one response for
each request, to the pipe that its last argument names. A tensor is {"type", "dims", "data"}, with data in base64.
"""

import base64
import importlib
import json
import os
import re
import select
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
Feed = dict[str, Array]
TIMEOUT_SECONDS = 120
MODULES = {"onnxruntime": "onnxruntime", "opencv": "cv2", "openvino": "openvino_consumer"}
CONSUMER_NAMES = [*MODULES, "onnxruntime-web"]


def encode_tensor(array: Array) -> dict[str, Any]:
    return {"type": array.dtype.name, "dims": array.shape, "data": base64.b64encode(array.tobytes()).decode()}


def decode_tensor(tensor: dict[str, Any]) -> Array:
    return np.frombuffer(base64.b64decode(tensor["data"]), tensor["type"]).reshape(tensor["dims"]).copy()


def run_in_module(module: Any, path: str, feed: Feed, outputs: dict[str, str]) -> list[Array]:
    """`outputs` has the element type of each name."""
    if module.__name__ == "cv2":
        network = module.dnn.readNetFromONNX(path)
        for name, value in feed.items():
            network.setInput(value.astype(np.float32), name)  # it computes every type in float32
        return list(network.forward(list(outputs)))
    if module.__name__ == "onnxruntime":
        return list(module.InferenceSession(path).run(list(outputs), feed))
    return list(module.run_model(path, feed, outputs))


def run_reference(path: Path, feed: Feed) -> Feed:
    session = importlib.import_module("onnxruntime").InferenceSession(path)
    return {value.name: array for value, array in zip(session.get_outputs(), session.run(None, feed), strict=True)}


def serve(name: str, response_path: str) -> None:
    module = importlib.import_module(MODULES[name])
    with open(response_path, "w", buffering=1) as responses:
        version = module.get_version() if name == "openvino" else module.__version__
        print(json.dumps({"version": version.split("-")[0]}), file=responses)
        for request in map(json.loads, sys.stdin):
            feed = {key: decode_tensor(tensor) for key, tensor in request["inputs"].items()}
            try:
                outputs = run_in_module(module, request["model"], feed, request["outputs"])
                print(json.dumps({"outputs": [encode_tensor(output) for output in outputs]}), file=responses)
            except Exception as error:  # each consumer has its own exception types
                print(json.dumps({"error": str(error)}), file=responses)


class Consumer:
    def __init__(self, name: str) -> None:
        self.name = name
        self.start_process()

    def start_process(self) -> None:
        reader, writer = os.pipe()
        script = ["node", str(Path(__file__).with_name("web_consumer.cjs"))]
        command = [sys.executable, __file__, self.name] if self.name in MODULES else script
        self.process = subprocess.Popen(
            [*command, f"/dev/fd/{writer}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[writer],
            text=True,
        )
        os.close(writer)
        self.responses = os.fdopen(reader)
        self.version: str = json.loads(self.responses.readline())["version"]

    def find_fault(self, path: Path, feed: Feed, expected: Feed, tolerance: float = 1e-3) -> tuple[str, str] | None:
        """Returns ("fails" or "miscomputes", details), or None if the consumer gives the `expected` outputs."""
        inputs = {name: encode_tensor(value) for name, value in feed.items()}
        request = json.dumps(
            {
                "model": str(path),
                "inputs": inputs,
                "outputs": {name: value.dtype.name for name, value in expected.items()},
            }
        )
        print(request, file=self.process.stdin, flush=True)
        line = self.responses.readline() if select.select([self.responses], [], [], TIMEOUT_SECONDS)[0] else ""
        if not line:
            self.process.kill()
            self.start_process()
        response = json.loads(line or '{"error": "The process crashed or timed out."}')
        if "error" in response:
            return "fails", " ".join(re.sub(r"OpenCV\S* \S+ error: \(.*?\)", "", response["error"]).split())
        for (name, reference), actual in zip(expected.items(), map(decode_tensor, response["outputs"]), strict=False):
            reference = reference.astype(np.float64)
            scale = np.abs(reference[np.isfinite(reference)]).max(initial=0)
            # OpenCV has no tensors of rank 0 or 1.
            if actual.size != reference.size or not np.allclose(
                actual.reshape(reference.shape), reference, 10 * tolerance, tolerance * scale, equal_nan=True
            ):
                return "miscomputes", name
        return None


if __name__ == "__main__":
    serve(*sys.argv[1:])
