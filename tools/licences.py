"""Copies the licences of the conda packages that provide the given files.

usage: licences.py TARGET ENVIRONMENT FILE...
"""

import json
import shutil
import sys
from pathlib import Path

# FreeType's package has no licence file. Its licence asks binary distributions for a credit.
CREDITS = {"libfreetype6": "This software is based in part on the work of the FreeType Team, https://freetype.org."}


def main() -> None:
    target, environment, *files = (Path(argument).resolve() for argument in sys.argv[1:])
    unmatched_files = {str(file.relative_to(environment)) for file in files}
    target.mkdir(parents=True, exist_ok=True)
    lines = []
    for record in sorted(environment.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        if unmatched_files.isdisjoint(package["files"]):
            continue
        unmatched_files.difference_update(package["files"])
        lines.append(f"{package['name']} {package['version']}: {package['license']}\n")
        unpacked = Path(package["extracted_package_dir"])
        if not unpacked.is_dir():
            sys.exit(f"{unpacked} is missing, so its licence is unavailable. Remove {environment} to reinstall it.")
        for directory in (unpacked / "info/licenses", unpacked / "share/licenses"):
            if directory.is_dir():
                shutil.copytree(directory, target / package["name"], dirs_exist_ok=True)
        if package["name"] in CREDITS:
            lines.append(f"  {CREDITS[package['name']]}\n")
        elif not (target / package["name"]).is_dir():
            sys.exit(f"The package {package['name']} has no licence file.")
    if unmatched_files:
        sys.exit(f"No package contains {', '.join(sorted(unmatched_files))}.")
    heading = "Lapidary bundles these packages from conda-forge, which also publishes their recipes and sources.\n\n"
    (target / "README").write_text(heading + "".join(lines))


if __name__ == "__main__":
    main()
