import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnx.parser
import pytest

BUILD_DIRECTORY = Path(os.environ["LAPIDARY_BUILD_DIRECTORY"])
SITE_DIRECTORY = tempfile.mkdtemp(prefix="lapidary-site-")


def pytest_configure():
    command = ["cmake", "--install", BUILD_DIRECTORY, "--component", "python", "--prefix", SITE_DIRECTORY]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    sys.path.insert(0, SITE_DIRECTORY)
    os.environ["PYTHONPATH"] = SITE_DIRECTORY


def pytest_unconfigure():
    shutil.rmtree(SITE_DIRECTORY)


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def make_proto():
    def parse_graph(graph, opset=17, **weights):
        proto = onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["" : {opset}, "ai.onnx.ml" : 3]> {graph}')
        proto.graph.initializer.extend(onnx.numpy_helper.from_array(value, name) for name, value in weights.items())
        return proto

    return parse_graph


@pytest.fixture
def classifier(make_proto):
    """Also saved as in.onnx."""
    graph = "g (float[1,3,4,4] x) => (float[1,20] y) { flat = Reshape(x, sizes) [dense] y = MatMul(flat, w) }"
    weight = np.random.default_rng(0).standard_normal((48, 20), np.float32)
    proto = make_proto(graph, sizes=np.int64([1, 48]), w=weight)
    onnx.save(proto, "in.onnx")
    return proto


@pytest.fixture
def sample_model():
    """The window's sample, as model.onnx."""
    proto = onnx.parser.parse_model((Path(__file__).parents[2] / "resources/sample.onnxtxt").read_text())
    generator = np.random.default_rng(0)
    for weight in proto.graph.input[1:]:  # the text declares its weights as inputs
        elements = generator.normal(0, 0.08, [dim.dim_value for dim in weight.type.tensor_type.shape.dim])
        proto.graph.initializer.append(onnx.numpy_helper.from_array(elements.astype(np.float32), weight.name))
    del proto.graph.input[1:]
    onnx.save(proto, "model.onnx")
