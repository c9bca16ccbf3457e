"""The functions of `onnx.compose`, with their arguments. An error is both a `lapidary.Error` and a `ValueError`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from onnx import GraphProto, ModelProto, helper

from ._diagnostics import Error
from ._model import Model, load

Proto = TypeVar("Proto", GraphProto, ModelProto)
# A graph states no opset. The functions of onnx.compose write the Unsqueeze of opset 13 and later.
_GRAPH_OPSET = 21


class ComposeError(Error, ValueError):
    pass


def _load(proto: GraphProto | ModelProto) -> Model:
    if isinstance(proto, ModelProto):
        return load(proto)
    if not isinstance(proto, GraphProto):
        raise ValueError(f"Expected an ONNX model or graph, not a {type(proto).__name__}.")
    return load(helper.make_model(proto, ir_version=10, opset_imports=[helper.make_opsetid("", _GRAPH_OPSET)]))


def _apply(proto: Proto, edit: Callable[[Model], Model], inplace: bool | None = False) -> Proto:
    try:
        edited = edit(_load(proto)).to_proto()
    except Error as error:
        raise ComposeError(error.diagnostics) from None
    result = edited.graph if isinstance(proto, GraphProto) else edited
    if inplace:
        proto.CopyFrom(result)
    return proto if inplace else result


def _list_kept_kinds(**renames: bool | None) -> list[str]:
    return [kind.replace("_", "-") for kind, is_renamed in renames.items() if not is_renamed]


def add_prefix(
    model: ModelProto,
    prefix: str,
    rename_nodes: bool | None = True,
    rename_edges: bool | None = True,
    rename_inputs: bool | None = True,
    rename_outputs: bool | None = True,
    rename_initializers: bool | None = True,
    rename_value_infos: bool | None = True,
    rename_functions: bool | None = True,
    inplace: bool | None = False,
) -> ModelProto:
    """Prepends `prefix` to the selected kinds of names, in subgraphs too."""
    kept = _list_kept_kinds(
        nodes=rename_nodes,
        edges=rename_edges,
        inputs=rename_inputs,
        outputs=rename_outputs,
        initializers=rename_initializers,
        value_infos=rename_value_infos,
        functions=rename_functions,
    )
    return _apply(model, lambda loaded: loaded.prefix(prefix, keep=kept) if prefix else loaded, inplace)


def add_prefix_graph(
    graph: GraphProto,
    prefix: str,
    rename_nodes: bool | None = True,
    rename_edges: bool | None = True,
    rename_inputs: bool | None = True,
    rename_outputs: bool | None = True,
    rename_initializers: bool | None = True,
    rename_value_infos: bool | None = True,
    inplace: bool | None = False,
    name_map: dict[str, str] | None = None,
) -> GraphProto:
    """Like `add_prefix`. `name_map` has new names for other values, and receives those that get the prefix."""
    switches = rename_nodes, rename_edges, rename_inputs, rename_outputs, rename_initializers, rename_value_infos
    result = add_prefix(_load(graph).to_proto(), prefix, *switches, rename_functions=False).graph
    if name_map is not None:
        before, after = _list_value_names(graph), _list_value_names(result)
        name_map.update((old, new) for old, new in zip(before, after, strict=True) if old != new)
        if renamed := {name: name_map[name] for name in set(before) & set(after) & set(name_map)}:
            result = _apply(result, lambda loaded: loaded.rename(renamed))
    if inplace:
        graph.CopyFrom(result)
    return graph if inplace else result


def _list_value_names(graph: GraphProto) -> list[str]:
    declared = [item.name for items in (graph.input, graph.initializer, graph.output) for item in items]
    return declared + [name for node in graph.node for name in (*node.input, *node.output)]


def check_overlapping_names(
    g1: GraphProto, g2: GraphProto, io_map: Sequence[tuple[str, str]] | None = None
) -> list[tuple[str, list[str]]]:
    """Lists by kind the names that both graphs have, except the inputs that `io_map` connects."""

    def list_names(graph: GraphProto, connected: set[str]) -> dict[str, list[str]]:
        sparse_tensors = (tensor for each in graph.sparse_initializer for tensor in (each.values, each.indices))
        edges = dict.fromkeys(name for node in graph.node for name in (*node.input, *node.output))
        return {
            "edge": [name for name in edges if name and name not in connected],
            "value_info": [info.name for info in graph.value_info],
            "initializer": [tensor.name for tensor in graph.initializer],
            "sparse_initializer": [tensor.name for tensor in sparse_tensors],
        }

    first, second = list_names(g1, set()), list_names(g2, {name for _, name in io_map or ()})
    shared = {kind: list(filter(set(second[kind]).__contains__, first[kind])) for kind in first}
    return [(kind, names) for kind, names in shared.items() if names]


def merge_models(
    m1: ModelProto,
    m2: ModelProto,
    io_map: Sequence[tuple[str, str]],
    inputs: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    prefix1: str | None = None,
    prefix2: str | None = None,
    name: str | None = None,
    doc_string: str | None = None,
    producer_name: str | None = "onnx.compose.merge_models",
    producer_version: str | None = "1.0",
    domain: str | None = "",
    model_version: int | None = 1,
) -> ModelProto:
    """Connects values of `m1` to inputs of `m2`, as `io_map` pairs them. Different opsets are raised and verified."""

    def merge(first: Model) -> Model:
        return first.merge(
            _load(m2),
            connect=io_map,
            inputs=inputs,
            outputs=outputs,
            prefix1=prefix1,
            prefix2=prefix2,
            name=name,
            graph_doc=doc_string,
            producer=producer_name,
            producer_version=producer_version,
            domain=domain,
            model_version=model_version,
        )

    return _apply(m1, merge)


def merge_graphs(
    g1: GraphProto,
    g2: GraphProto,
    io_map: Sequence[tuple[str, str]],
    inputs: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    prefix1: str | None = None,
    prefix2: str | None = None,
    name: str | None = None,
    doc_string: str | None = None,
) -> GraphProto:
    """Like `merge_models`."""

    def merge(first: Model) -> Model:
        return first.merge(
            _load(g2),
            connect=io_map,
            inputs=inputs,
            outputs=outputs,
            prefix1=prefix1,
            prefix2=prefix2,
            name=name,
            graph_doc=doc_string,
            force=True,  # the nodes cannot be checked without their opset
        )

    return _apply(g1, merge)


def expand_out_dim(model: ModelProto, dim_idx: int, inplace: bool | None = False) -> ModelProto:
    """Inserts an axis of size 1 into every output."""
    return _apply(model, lambda loaded: loaded.expand_out_dim(dim_idx), inplace)


def expand_out_dim_graph(graph: GraphProto, dim_idx: int, inplace: bool | None = False) -> GraphProto:
    """Like `expand_out_dim`, for a graph of opset 13 or later."""
    return _apply(graph, lambda loaded: loaded.expand_out_dim(dim_idx, force=True), inplace)
