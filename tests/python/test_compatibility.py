import numpy as np
import onnx
import onnx.compose
import pytest
from lapidary import compose
from lapidary.sio4onnx import io_change
from onnx.reference import ReferenceEvaluator


@pytest.fixture
def pair(make_proto):
    first = make_proto(
        "a (float[N,2] x) => (float[N,2] y) { [add] t = Add(x, w) [relu] y = Relu(t) }", w=np.float32([1, -9])
    )
    return first, make_proto("b (float[N,2] p) => (float[N,2] q) { q = Neg(p) }")


@pytest.mark.parametrize("kept", ["nodes", "inputs", "outputs", "functions"])
def test_add_prefix_equals_onnx(pair, kept):
    options = {f"rename_{kept}": False}
    assert compose.add_prefix(pair[0], "p/", **options) == onnx.compose.add_prefix(pair[0], "p/", **options)


def test_inplace_changes_argument_only_if_set(pair):
    graph = pair[0].graph
    assert compose.add_prefix_graph(graph, "p/").input[0].name == "p/x" and graph.input[0].name == "x"
    assert compose.add_prefix_graph(graph, "p/", inplace=True) is graph and graph.input[0].name == "p/x"


def test_merged_and_expanded_model_computes_both(pair):
    merged = compose.expand_out_dim(compose.merge_models(*pair, io_map=[("y", "p")], name="both"), 0)
    onnx.checker.check_model(merged, full_check=True)
    assert (merged.graph.name, merged.producer_name) == ("both", "onnx.compose.merge_models")
    assert ReferenceEvaluator(merged).run(None, {"x": np.float32([[1, 2]])})[0].tolist() == [[[-2, 0]]]


def test_unknown_connection_raises_value_error(pair):
    with pytest.raises(ValueError, match="missing"):
        compose.merge_graphs(pair[0].graph, pair[1].graph, io_map=[("missing", "p")])


def test_io_change_writes_what_it_returns(classifier):
    changed = io_change("in.onnx", None, "out.onnx", ["x"], [["N", 3, 4, 4]], ["y"], [["N", 20]], non_verbose=True)
    assert changed == onnx.load("out.onnx")
    assert ReferenceEvaluator(changed).run(None, {"x": np.ones((3, 3, 4, 4), np.float32)})[0].shape == (3, 20)
