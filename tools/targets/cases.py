"""The single-operator cases from which a target is derived: ONNX's node tests, and forms that exporters write."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.parser
from consumers import Feed, run_reference
from onnx import numpy_helper

Case = tuple[onnx.ModelProto, Feed, Feed]
NODE_TESTS = Path(onnx.__file__).parent / "backend/test/data/node"
TYPE_NAMES = {"bool", "float16", "float32", "float64"} | {f"{sign}int{8 << k}" for sign in ("", "u") for k in range(4)}


def read_tensors(directory: Path, prefix: str, values: Any) -> Feed:
    paths = (directory / f"test_data_set_0/{prefix}_{index}.pb" for index in range(len(values)))
    return {
        value.name: numpy_helper.to_array(onnx.load_tensor(path)) for value, path in zip(values, paths, strict=True)
    }


def generate_node_tests(target: dict[str, Any]) -> Iterator[Case]:
    """Each test with its operands as inputs, and again with all but the first as constants."""
    for directory in sorted(NODE_TESTS.iterdir()):
        model = onnx.load(directory / "model.onnx")
        graph = model.graph
        ports = [*graph.input, *graph.output]
        if len(graph.node) != 1 or not all(value.type.HasField("tensor_type") for value in ports):
            continue
        feed, expected = read_tensors(directory, "input", graph.input), read_tensors(directory, "output", graph.output)
        if not all(array.dtype.name in TYPE_NAMES and array.size for array in [*feed.values(), *expected.values()]):
            continue
        # Later versions of most operators only add types.
        model.ir_version = min(model.ir_version, target["max_ir_version"])
        for opset in model.opset_import:
            opset.version = min(opset.version, target["max_opset"])
        if not onnx.defs.has(graph.node[0].op_type, model.opset_import[0].version, graph.node[0].domain):
            continue
        yield model, feed, expected
        if len(feed) > 1:
            first, *others = feed
            graph.initializer.extend(numpy_helper.from_array(feed[name], name) for name in others)
            del graph.input[1:]
            yield model, {first: feed[first]}, expected


def list_exported_forms() -> Iterator[tuple[str, str]]:
    """Constants and nodes of graphs from x[1,2,6,7] to y. The first node is the one under test."""
    yield "", "c = Constant<value = float[1] {2}>() y = Add(x, c)"
    yield "float[7] scale = {1,2,3,4,5,6,7}", "y = LayerNormalization(x, scale, scale)"
    yield "float[2,1,1] slope = {0.5, 0.25}", "y = PRelu(x, slope)"
    for includes_pad, ceil_mode, pad in itertools.product((0, 1), repeat=3):
        attributes = f"count_include_pad={includes_pad}, ceil_mode={ceil_mode}, pads={[pad] * 4}"
        yield "", f"y = AveragePool<kernel_shape=[3,3], strides=[2,2], {attributes}>(x)"
    modes = [
        f'mode="nearest", nearest_mode="{name}"'
        for name in ("floor", "ceil", "round_prefer_floor", "round_prefer_ceil")
    ]
    transformations = ("half_pixel", "pytorch_half_pixel", "asymmetric", "align_corners")
    for mode, transformation in itertools.product([*modes, 'mode="linear"'], transformations):
        node = f'y = Resize<{mode}, coordinate_transformation_mode="{transformation}">'
        yield "float[4] scales = {1,1,2,2}", f'{node}(x, "", scales)'
        for sizes in ("11,17", "4,3"):
            yield f"int64[4] sizes = {{1,2,{sizes}}}", f'{node}(x, "", "", sizes)'


def generate_exported_cases(scratch_path: Path) -> Iterator[Case]:
    feed: Feed = {"x": np.random.default_rng(0).standard_normal((1, 2, 6, 7), np.float32)}
    for constants, nodes in list_exported_forms():
        header = '<ir_version: 9, opset_import: ["" : 19]> g (float[1,2,6,7] x) => (float[A,B,C,D] y)'
        model = onnx.parser.parse_model(f"{header} <{constants}> {{ {nodes} }}")
        onnx.save(model, scratch_path)
        yield model, feed, run_reference(scratch_path, feed)
