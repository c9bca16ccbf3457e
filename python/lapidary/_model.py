from __future__ import annotations

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from . import _core
from ._arguments import ModelArgument, PathArgument, Samples, TemporaryFiles, decode_value, encode_value, list_words
from ._diagnostics import Diagnostic, EditWarning
from ._edits import Edits

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from onnx import ModelProto


class Port(NamedTuple):
    """An input or an output. A dimension is a size, a symbol, or None if it is unknown; so is an unknown `shape`."""

    name: str
    type: str
    shape: tuple[int | str | None, ...] | None


class Weights(Mapping[str, "NDArray[Any]"]):
    """Reads a weight from disk on each access. A type that NumPy lacks is widened to float32, int8 or uint8."""

    def __init__(self, model: Model) -> None:
        self._snapshot, self._files = model._snapshot, model._files
        self._names = dict.fromkeys(_core.list_weights(self._snapshot))

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._names:
            raise KeyError(name)
        array: NDArray[Any] = decode_value(_core.read_weight(self._snapshot, name))
        return array

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def make_runtime_options(runtime: PathArgument | None, timeout: float | None) -> _core.RuntimeOptions:
    return _core.RuntimeOptions(os.fsencode(runtime or ""), timeout)


class Model(Edits):
    """An immutable ONNX model, which `load()` returns. Each edit returns a new one, or raises `Error`."""

    def __init__(self, snapshot: _core.Snapshot, notes: Sequence[str] = (), files: Sequence[object] = ()) -> None:
        self._snapshot = snapshot
        self._files = files  # the temporary files that its weights may be in
        self.notes = tuple(notes)
        """What the edit that returned this model did and verified."""

    def _list_ports(self, lists_inputs: bool) -> tuple[Port, ...]:
        ports: Any = self._snapshot.list_ports(lists_inputs)
        return tuple(Port(name, type_name, dims if dims is None else tuple(dims)) for name, type_name, dims in ports)

    @cached_property
    def inputs(self) -> tuple[Port, ...]:
        """The inputs that have no default value."""
        return self._list_ports(True)

    @cached_property
    def outputs(self) -> tuple[Port, ...]:
        return self._list_ports(False)

    @cached_property
    def weights(self) -> Weights:
        return Weights(self)

    @property
    def node_count(self) -> int:
        return self._snapshot.count_nodes()

    def check(self, target: PathArgument = "") -> list[Diagnostic]:
        """Lists the model's errors and warnings, and its violations of a named target or a target file."""
        diagnostics: Any = self._snapshot.check(os.fspath(target))
        return [Diagnostic(**fields) for fields in diagnostics]

    def run(
        self,
        inputs: Mapping[str, Any],
        values: Sequence[str] = (),
        *,
        provider: str = "CPU",
        timeout: float | None = None,
        runtime: PathArgument | None = None,
    ) -> dict[str, Any]:
        """Runs the model on ONNX Runtime. Returns its outputs, and the intermediate `values`, by name."""
        types = {port.name: port.type for port in self.inputs}
        encoded = {name: encode_value(value, types.get(name, "")) for name, value in inputs.items()}
        options = make_runtime_options(runtime, timeout)
        results = _core.run(self._snapshot, encoded, list(list_words(values)), provider, options)
        return {name: decode_value(value) for name, value in results.items()}

    def save(self, path: PathArgument, *, external_data: bool | None = None) -> None:
        """Writes the format that the extension selects. By default, each weight stays embedded or external."""
        for notice in self._snapshot.save(os.fsencode(path), external_data):
            warnings.warn(notice, EditWarning, stacklevel=2)

    def to_bytes(self) -> bytes:
        """Serializes the model with all its weights."""
        return self._snapshot.serialize()

    def to_proto(self) -> ModelProto:
        """Needs the `onnx` package."""
        import onnx

        return onnx.load_model_from_string(self.to_bytes())

    def _apply_edit(self, name: str, arguments: dict[str, Any], **options: Any) -> Self:
        files = TemporaryFiles()
        words = []
        for key, value in arguments.items():
            if key == "file" and hasattr(value, "__array__"):
                value = files.write_array(value)
            elif key == "file" and not isinstance(value, str | os.PathLike | None):
                other, value = load(value), files.make_path(".onnx")
                other._snapshot.save(os.fsencode(value), None)
            words += [] if value is None else [(key, word) for word in list_words(value)]
        runtime = make_runtime_options(options.pop("runtime", None), options.pop("timeout", None))
        samples = TemporaryFiles()
        options |= samples.make_dataset_fields(options.pop("samples", None), options.pop("image_options", None))
        snapshot, notes, diagnostics = _core.apply_edit(self._snapshot, name, words, options, runtime)
        for diagnostic in diagnostics:
            warnings.warn(diagnostic["message"], EditWarning, stacklevel=3)
        return type(self)(snapshot, notes, (*self._files, files))

    def __repr__(self) -> str:
        inputs, outputs = ([port.name for port in ports] for ports in (self.inputs, self.outputs))
        return f"<lapidary.Model of {self.node_count} nodes, from {inputs} to {outputs}>"

    def _repr_html_(self) -> str:
        from . import _notebook

        return _notebook.format_model(self)


def load(source: ModelArgument) -> Model:
    """Opens a path, serialized bytes or an `onnx.ModelProto`. The weights of a file stay on disk."""
    if isinstance(source, Model):
        return source
    if isinstance(source, str | os.PathLike):
        return Model(_core.load(os.fsencode(source)))
    if isinstance(source, bytes | bytearray | memoryview):
        return Model(_core.parse(bytes(source)))
    if not hasattr(source, "opset_import"):
        raise TypeError(f"Cannot load a {type(source).__name__}. Pass a path, bytes or an onnx.ModelProto.")
    return Model(_core.parse(source.SerializeToString()))


class Verification(NamedTuple):
    """True only if the `verdict` is "equal". Each output has `name`, `verdict`, `max_abs_error` and `cosine`."""

    verdict: str
    outputs: list[dict[str, Any]]
    summary: str

    def __bool__(self) -> bool:
        return self.verdict == "equal"


def verify(
    reference: ModelArgument,
    candidate: ModelArgument,
    samples: Samples | None = None,
    *,
    atol: float | None = None,
    rtol: float | None = None,
    image_options: Mapping[str, Any] | None = None,
    timeout: float | None = None,
    runtime: PathArgument | None = None,
) -> Verification:
    """Runs two models on `samples`, or else on random inputs, and compares their outputs."""
    files = TemporaryFiles()
    first, second, options = load(reference), load(candidate), make_runtime_options(runtime, timeout)
    dataset = files.make_dataset_fields(samples, image_options)
    report: Any = _core.verify(first._snapshot, second._snapshot, dataset, atol, rtol, options)
    return Verification(**report)


class Change(NamedTuple):
    """A row of the command line's `diff`."""

    kind: str
    name: str
    before: str
    after: str


class Difference(NamedTuple):
    """True if there are `changes`."""

    before: Model
    after: Model
    changes: list[Change]

    def __bool__(self) -> bool:
        return bool(self.changes)

    def _repr_html_(self) -> str:
        from . import _notebook

        return _notebook.format_difference(self)


def diff(before: ModelArgument, after: ModelArgument) -> Difference:
    """Lists the shapes, names, nodes and weights that differ."""
    first, second = load(before), load(after)
    return Difference(first, second, [Change(*row[:4]) for row in first._snapshot.compare(second._snapshot)])
