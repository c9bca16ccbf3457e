import inspect
import pickle
import re
from pathlib import Path

import lapidary
import numpy as np
import onnx
import pytest
from onnx.reference import ReferenceEvaluator


@pytest.mark.parametrize(
    "convert", [lambda _: "in.onnx", lambda _: Path("in.onnx"), lambda p: p, lambda p: p.SerializeToString()]
)
def test_every_source_gives_the_same_model(classifier, convert):
    model = lapidary.load(convert(classifier))
    assert model.inputs == (("x", "float32", (1, 3, 4, 4)),)
    assert model.to_proto() == classifier
    np.testing.assert_array_equal(model.weights["w"], onnx.numpy_helper.to_array(classifier.graph.initializer[1]))


def test_edit_leaves_its_source_unchanged(classifier):
    model = lapidary.load(classifier)
    edited = model.reshape(inputs={"x": ["N", 3, 4, 4]}).rename({"y": "scores"}).simplify()
    assert (model.outputs[0].shape, edited.outputs[0]) == ((1, 20), ("scores", "float32", ("N", 20)))
    x = np.random.default_rng(1).random((5, 3, 4, 4))
    np.testing.assert_allclose(edited.run({"x": x})["scores"], x.reshape(5, 48) @ model.weights["w"], atol=1e-4)


def test_rejected_edit_has_code_and_location(classifier):
    with pytest.raises(lapidary.Error) as raised:
        lapidary.load(classifier).reshape({"x": [1, 3, 5, 5]})
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.code == error.diagnostics[0].code and error.node and "`w`" in str(error)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda _: lapidary.load("missing.onnx"), "file-not-found"),
        (lambda _: lapidary.load(b"\xff\xff"), "malformed-file"),
        (lambda model: model.run({}), "invalid-input"),
        (lambda model: model.layout("x", "hwcn"), "invalid-argument"),
        (lambda model: model.opset("new"), "invalid-argument"),
        (lambda model: model.prepare("opncv"), "unknown-name"),
        (lambda model: model.quantize(samples=iter([])), "invalid-input"),
    ],
)
def test_bad_argument_raises_error(classifier, call, code):
    with pytest.raises(lapidary.Error) as raised:
        call(lapidary.load(classifier))
    assert raised.value.code == code


def test_methods_have_signature_and_help_of_descriptor():
    assert list(inspect.signature(lapidary.Model.extract).parameters)[:3] == ["self", "from_", "to"]
    assert "-1 is the last" in lapidary.Model.expand_out_dim.__doc__


def test_arguments_of_every_kind(classifier):
    model = lapidary.load(classifier).set_weight("w", file=np.ones((48, 20), np.float32))
    model = model.set_cells("w", {(0, 1): 3}).preprocess("x", scale=0.5, mean=[1, 2, 3]).layout("x", "nhwc")
    x = np.full((1, 4, 4, 3), 8, np.float32)
    np.testing.assert_allclose(model.run({"x": x})["y"][0, :2], [96, 102])


def test_run_converts_strings_sequences_and_maps(make_proto):
    model = lapidary.load(
        make_proto("""g (string[2] text, seq(float[2]) items, float[1,2] x)
            => (string[2] copy, seq(float[2]) same, seq(map(int64, float)) scores) {
            copy = Identity(text) same = Identity(items) scores = ai.onnx.ml.ZipMap<classlabels_int64s=[4, 7]>(x) }""")
    )
    outputs = model.run({"text": ["a", "日本"], "items": [np.float32([1, 2])], "x": [[0.25, 0.75]]})
    assert outputs["copy"].tolist() == ["a", "日本"] and outputs["same"][0].tolist() == [1, 2]
    assert outputs["scores"] == [{4: 0.25, 7: 0.75}]


def test_weight_without_numpy_type_is_widened(make_proto):
    proto = make_proto("g () => (bfloat16[2] y) { y = Identity(w) }")
    proto.graph.initializer.append(onnx.helper.make_tensor("w", onnx.TensorProto.BFLOAT16, [2], [1.5, -2]))
    assert lapidary.load(proto).weights["w"].tolist() == [1.5, -2]


def test_generator_is_a_dataset(classifier):
    def generate_samples():
        generator = np.random.default_rng(2)
        return ({"x": generator.random((1, 3, 4, 4), np.float32)} for _ in range(8))

    model = lapidary.load(classifier)
    quantized = model.quantize(samples=generate_samples())
    assert "QuantizeLinear" in {node.op_type for node in quantized.to_proto().graph.node}
    assert lapidary.verify(model, quantized, generate_samples(), atol=0.5)
    assert lapidary.verify(model, quantized, generate_samples()).verdict == "different"


def test_notebook_html_escapes_names(classifier):
    model = lapidary.load(classifier)
    edited = model.rename({"x": "<script>alert(1)</script>"})
    for html in edited._repr_html_(), lapidary.diff(model, edited)._repr_html_():
        assert "<script" not in html and "&lt;script&gt;" in html and "MatMul" in html and "<svg" in html


def test_letterbox_and_nms_give_boxes_in_image_coordinates(make_proto):
    """The model finds the one bright pixel of its 16×16 input, and reports a box of 4×4 around it."""
    graph = """g (float[1,1,16,16] x) => (float[1,5,256] y) {
        scores = Reshape(x, sizes) y = Concat<axis=1>(anchors, scores) }"""
    rows, columns = np.indices((16, 16), np.float32).reshape(2, -1) + 0.5
    anchors = np.stack([columns, rows, np.full(256, 4), np.full(256, 4)]).astype(np.float32)[None]
    model = lapidary.load(make_proto(graph, sizes=np.int64([1, 1, 256]), anchors=anchors))
    image = np.zeros((1, 1, 32, 64), np.uint8)
    image[..., 12:16, 40:44] = 255
    options = {"uint8": True, "scale": 1 / 255, "resize": "letterbox", "pad_value": 0}
    for edited in (
        model.preprocess("x", **options).postprocess("nms"),
        model.postprocess("nms").preprocess("x", **options),
    ):
        np.testing.assert_allclose(edited.run({"x": image})["boxes"], [[34, 6, 50, 22]])
        expected = ReferenceEvaluator(edited.to_proto()).run(["boxes"], {"x": image})[0]
        np.testing.assert_allclose(expected, [[34, 6, 50, 22]])


@pytest.mark.filterwarnings("ignore::lapidary.EditWarning")
def test_examples_of_manual(sample_model):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    examples = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert examples
    exec("".join(examples), {})
