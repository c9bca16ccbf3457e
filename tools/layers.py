"""Fails on an #include that goes up the layers.

All targets share one include root, so the compiler does not notice one. The layers are the `lapidary_layer()` calls in
the CMake files: a directory may include its own headers and those of its direct and indirect dependencies.

usage: layers.py
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYER = re.compile(r"^lapidary_layer\((\w+) (\S+)(?:\s+EXECUTABLE)?(?:\s+DEPENDS((?:\s+[a-z_]+\b)+))?", re.MULTILINE)
INCLUDE = re.compile(r'^#include ["<]([^">]+)[">]', re.MULTILINE)
# Everything else under onnx/ needs libonnx, which can crash and must stay in the worker process.
BACKEND_HEADER = re.compile(r"onnx/(?!onnx_pb\.h|onnx-data\.pb\.h)|core/session/")


def read_layers(root: Path) -> dict[str, set[str]]:
    """Maps the directory of each layer to the directories that it may include."""
    directories: dict[str, str] = {}
    allowed: dict[str, set[str]] = {}
    for parent in ("model", "views", "app"):
        for name, path, dependencies in LAYER.findall((root / parent / "CMakeLists.txt").read_text()):
            directory = directories[name] = (Path(parent) / path).as_posix()
            # A dependency must be declared first, which rules out cycles.
            allowed[directory] = {directory}.union(*(allowed[directories[other]] for other in dependencies.split()))
    bindings = "python/bindings"  # not a library of its own
    return allowed | {bindings: {bindings} | allowed[directories["edits"]] | allowed[directories["layout"]]}


def find_violations(root: Path) -> list[str]:
    allowed = read_layers(root)

    def find_layer(path: str) -> str | None:
        return next((directory for directory in allowed if path.startswith(directory + "/")), None)

    violations = []
    for layer, dependencies in allowed.items():
        for file in sorted(path for path in (root / layer).rglob("*") if path.suffix in (".cpp", ".h")):
            for header in INCLUDE.findall(file.read_text()):
                required = "model/backend" if BACKEND_HEADER.match(header) else find_layer(header)
                if required and required not in dependencies:
                    violations.append(f"{file.relative_to(root)}: {layer} may not include {header}")
    return violations


def main() -> int:
    violations = find_violations(ROOT)
    print("\n".join(violations) or "layers: no include goes up")
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(main())
