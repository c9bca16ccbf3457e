"""Converts Python values to the words, files and tensors that the library takes. NumPy is imported on first use."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from ._diagnostics import make_error

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

    from numpy.typing import ArrayLike, NDArray
    from onnx import ModelProto

    from ._model import Model

PathArgument: TypeAlias = "str | os.PathLike[str]"
ModelArgument: TypeAlias = "PathArgument | bytes | ModelProto | Model"
FileArgument: TypeAlias = "ModelArgument | NDArray[Any]"
Samples: TypeAlias = "PathArgument | Mapping[str, ArrayLike] | Iterable[Mapping[str, ArrayLike]]"


class TemporaryFiles:
    """Holds the arguments that the library reads from files. They are deleted with this object."""

    def __init__(self) -> None:
        self._directory: TemporaryDirectory[str] | None = None
        self._count = 0

    def __del__(self) -> None:
        if self._directory:
            self._directory.cleanup()

    def make_path(self, suffix: str) -> str:
        import tempfile

        self._directory = self._directory or tempfile.TemporaryDirectory(prefix="lapidary-python-")
        self._count += 1
        return os.path.join(self._directory.name, f"argument_{self._count}{suffix}")

    def write_array(self, array: NDArray[Any]) -> str:
        import numpy as np

        path = self.make_path(".npy")
        np.save(path, array)
        return path

    def write_samples(self, samples: Samples) -> str:
        """Returns a sample directory. Only one sample is in memory at a time."""
        import zipfile

        import numpy as np

        if isinstance(samples, str | os.PathLike):
            return os.path.abspath(samples)
        directory = self.make_path("")
        os.mkdir(directory)
        for index, sample in enumerate([samples] if isinstance(samples, Mapping) else samples):
            if not isinstance(sample, Mapping):
                message = f"Sample {index} is a {type(sample).__name__}. Pass dictionaries of arrays, by input name."
                raise make_error("invalid-input", message)
            with zipfile.ZipFile(os.path.join(directory, f"sample_{index}.npz"), "w") as archive:
                for name, value in sample.items():
                    array = np.asarray(value)
                    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                        np.save(member, array.astype(str) if array.dtype == object else array)
        if not os.listdir(directory):
            raise make_error("invalid-input", "`samples` is empty. If it is an iterator, it may have been consumed.")
        return directory

    def make_dataset_fields(self, samples: Samples | None, image_options: Mapping[str, Any] | None) -> dict[str, Any]:
        fields: dict[str, Any] = {} if samples is None else {"sample_directory": self.write_samples(samples)}
        return fields | ({"sample_images": [dict(image_options)]} if image_options else {})


def is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def format_word(value: Any) -> str:
    """A list is comma-separated, as a shape is. None is an unknown dimension."""
    if is_list(value):
        return ",".join(map(format_word, value))
    if isinstance(value, bool):
        return str(int(value))
    return "?" if value is None else os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def list_words(value: Any) -> Iterator[str]:
    """One word for each name or pair, and one for a list of numbers."""
    items = list(value.items() if isinstance(value, Mapping) else value) if is_list(value) else [value]
    if items and not any(isinstance(item, str) or is_list(item) for item in items):
        yield format_word(items)
        return
    for item in items:
        yield "=".join(map(format_word, item)) if is_list(item) else format_word(item)


def encode_value(value: Any, type_name: str) -> tuple[Any, ...]:
    """`type_name` is the declared type, such as "sequence<float32>"."""
    import numpy as np

    container, _, contained = type_name.partition("<")
    if container == "optional":
        return container, [] if value is None else [encode_value(value, contained)]
    if container == "sequence":
        return container, [encode_value(item, contained) for item in value]
    if container == "map":
        return container, [encode_value(np.float32(item), "") for item in value.values()], encode_value(list(value), "")
    array = np.asarray(value)
    if array.dtype.kind in "OSU":
        texts = [item if isinstance(item, bytes) else str(item).encode() for item in array.flat]
        return "tensor", "string", array.shape, texts
    return "tensor", array.dtype.name, array.shape, array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()


def decode_value(encoded: Any) -> Any:
    import numpy as np

    if encoded[0] == "tensor":
        _, type_name, dims, elements = encoded
        if type_name == "string":
            return np.array([text.decode(errors="surrogateescape") for text in elements], object).reshape(dims)
        return elements.view(type_name).reshape(dims)
    items = [decode_value(item) for item in encoded[1]]
    if encoded[0] == "map":
        return {key: item.item() for key, item in zip(decode_value(encoded[2]).tolist(), items, strict=True)}
    return items if encoded[0] == "sequence" else items[0] if items else None
