"""Extracts source strings into translations/*.ts, and lists missing translations and placeholder mismatches.

usage: translations.py [--check]

With --check, the files are not modified.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
PLACEHOLDER = re.compile(r"%L?[0-9n]|`|</?\w+>")


def update_catalogs(files: list[Path]) -> None:
    sources = [str(ROOT / directory) for directory in ("app", "model", "views")]
    options = ["-silent", "-no-obsolete", "-locations", "none", "-disable-heuristic", "similartext", "-I", str(ROOT)]
    subprocess.run(["lupdate6", *options, *sources, "-ts", *map(str, files)], check=True)


def find_errors(file: Path) -> list[str]:
    errors = []
    for message in ElementTree.parse(file).iter("message"):
        source = message.findtext("source", "")
        for translation in message.iter("translation"):
            text = "".join(translation.itertext()).strip()
            if not text or translation.get("type") == "unfinished":
                errors.append(f"{file.name}: untranslated: {source}")
            elif set(PLACEHOLDER.findall(text)) != set(PLACEHOLDER.findall(source)):
                errors.append(f"{file.name}: placeholder mismatch: {source}")
    return errors


def main() -> int:
    with tempfile.TemporaryDirectory() as temporary_directory:
        files = sorted(ROOT.glob("translations/*.ts"))
        if "--check" in sys.argv:
            files = [Path(shutil.copy(file, temporary_directory)) for file in files]
        update_catalogs(files)
        errors = [error for file in files for error in find_errors(file)]
    print("\n".join(errors) or "translations: complete")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
