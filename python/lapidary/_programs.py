"""Starts the bundled command line, and the window if it is installed."""

import os
import sys

from ._arguments import ModelArgument
from ._diagnostics import make_error
from ._model import load

PROGRAM_DIRECTORY = os.path.join(os.path.dirname(os.path.abspath(__file__)), "_native", "bin")


def run_command_line() -> None:
    import signal

    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and exec would keep that
    os.execv(os.path.join(PROGRAM_DIRECTORY, "lapidary-cli"), ["lapidary-cli", *sys.argv[1:]])


def show(model: ModelArgument) -> None:
    """Opens a file, or a temporary copy of any other model, in the Lapidary window. It does not wait for the window."""
    import shutil
    import subprocess
    import tempfile

    window = shutil.which("lapidary")
    if not window:
        raise make_error("file-not-found", "The window `lapidary` is not on PATH. Install its .deb or its tarball.")
    if isinstance(model, str | os.PathLike):
        path = os.path.abspath(model)
    else:
        # It is never deleted here, because the user may edit it in the window and save it in place.
        path = os.path.join(tempfile.mkdtemp(prefix="lapidary-show-"), "model.onnx")
        load(model).save(path)
    subprocess.run(["setsid", "--fork", window, path], stdin=subprocess.DEVNULL, check=True)
