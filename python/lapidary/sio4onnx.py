"""`io_change` with the arguments of sio4onnx. The new shapes also reach the nodes and constants inside the graph."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ._arguments import PathArgument
from ._diagnostics import make_error
from ._model import load

if TYPE_CHECKING:
    from onnx import ModelProto

Shapes = Sequence[Sequence[int | str]]


def _pair_shapes(kind: str, names: Sequence[str] | None, shapes: Shapes | None) -> dict[str, Sequence[int | str]]:
    names, shapes = names or [], shapes or []
    if len(names) != len(shapes):
        message = f"`{kind}_names` has {len(names)} items, but `{kind}_shapes` has {len(shapes)}. Pass one for each."
        raise make_error("invalid-argument", message)
    return dict(zip(names, shapes, strict=True))


def io_change(
    input_onnx_file_path: PathArgument | None = "",
    onnx_graph: ModelProto | None = None,
    output_onnx_file_path: PathArgument | None = "",
    input_names: Sequence[str] | None = (),
    input_shapes: Shapes | None = (),
    output_names: Sequence[str] | None = (),
    output_shapes: Shapes | None = (),
    non_verbose: bool | None = False,
) -> ModelProto:
    """Changes the shapes of the named inputs and outputs of `onnx_graph`, or else of the file."""
    source = onnx_graph if onnx_graph is not None else input_onnx_file_path
    if not source:
        raise make_error("invalid-argument", "Specify `input_onnx_file_path` or `onnx_graph`.")
    inputs, outputs = (
        _pair_shapes("input", input_names, input_shapes),
        _pair_shapes("output", output_names, output_shapes),
    )
    model = load(source).reshape(inputs, outputs=outputs)
    if output_onnx_file_path:
        model.save(output_onnx_file_path)
    for note in () if non_verbose else model.notes:
        print(note, file=sys.stderr)
    return model.to_proto()
