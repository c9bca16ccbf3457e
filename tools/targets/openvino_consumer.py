"""Runs a model through OpenVINO's C API, because conda-forge has no Python package for it."""

import sys
from ctypes import CDLL, POINTER, Structure, byref, c_char_p, c_int64, c_size_t, c_void_p, memmove, string_at
from pathlib import Path
from typing import Any

import numpy as np

LIBRARY = CDLL(str(min(Path(sys.prefix, "lib").glob("libopenvino_c.so*"))))
LIBRARY.ov_get_last_err_msg.restype = c_char_p


class Shape(Structure):
    _fields_ = (("rank", c_int64), ("dims", POINTER(c_int64)))


def call(function: str, *arguments: Any) -> None:
    if getattr(LIBRARY, f"ov_{function}")(*arguments) != 0:
        raise RuntimeError(LIBRARY.ov_get_last_err_msg().decode())


def query(function: str, *arguments: Any, result_type: Any = c_void_p) -> Any:
    result = result_type()
    call(function, *arguments, byref(result))
    return result


def get_version() -> str:
    return str(query("get_openvino_version", result_type=c_char_p * 2)[0].decode())


def run_model(path: str, feed: dict[str, Any], output_types: dict[str, str]) -> list[Any]:
    model = c_void_p()
    precision = (b"INFERENCE_PRECISION_HINT", b"f32")
    call("core_compile_model_from_file", CORE, path.encode(), b"CPU", c_size_t(2), byref(model), *precision)
    request = query("compiled_model_create_infer_request", model)
    for name, value in feed.items():
        tensor = c_void_p()
        if LIBRARY.ov_infer_request_get_tensor(request, name.encode(), byref(tensor)) != 0:
            continue  # it removes an unused input
        if value.ndim:
            call("tensor_set_shape", tensor, Shape(value.ndim, (c_int64 * value.ndim)(*value.shape)))
        if query("tensor_get_byte_size", tensor, result_type=c_size_t).value != value.nbytes:
            raise TypeError(f"The input {name} has another element type.")
        memmove(query("tensor_data", tensor), value.ctypes.data, value.nbytes)
    call("infer_request_infer", request)
    outputs = []
    for index, element_type in enumerate(output_types.values()):
        tensor = query("infer_request_get_output_tensor_by_index", request, c_size_t(index))
        size = query("tensor_get_byte_size", tensor, result_type=c_size_t).value
        outputs.append(np.frombuffer(string_at(query("tensor_data", tensor), size) if size else b"", element_type))
    LIBRARY.ov_infer_request_free(request)
    LIBRARY.ov_compiled_model_free(model)
    return outputs


CORE = query("core_create")
