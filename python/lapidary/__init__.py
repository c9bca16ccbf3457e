"""Inspects, edits, runs and verifies ONNX models, on the library of the Lapidary window."""

import atexit
import os

from . import _core
from ._diagnostics import Diagnostic, EditWarning, Error
from ._model import Change, Difference, Model, Port, Verification, diff, load, verify
from ._programs import PROGRAM_DIRECTORY, show

__all__ = ["Change", "Diagnostic", "Difference", "EditWarning", "Error", "Model", "Port", "Verification"]
__all__ += ["diff", "load", "show", "verify"]
__version__: str = _core.version

_core.set_worker_directory(os.fsencode(PROGRAM_DIRECTORY))
atexit.register(_core.stop_idle_workers)
os.register_at_fork(before=_core.stop_idle_workers)  # two processes must not share a worker's pipes
