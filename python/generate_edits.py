"""Writes _edits.py and _edits.pyi, with a method for each edit descriptor, into the package that contains `_core`.

usage: generate_edits.py PACKAGE_DIRECTORY
"""

import importlib
import keyword
import sys
from pathlib import Path
from typing import Any

HEADER = '''"""Generated from the edit descriptors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

from ._arguments import FileArgument, PathArgument, Samples


class Edits:
    def _apply_edit(self, name: str, arguments: dict[str, Any], **options: Any) -> Self:
        raise NotImplementedError
'''
ANNOTATIONS = {
    "Bool": "bool",
    "Integer": "int",
    "Number": "float",
    "Text": "str",
    "TextList": "str | Sequence[str]",
    "NumberList": "float | Sequence[float]",
    "PairList": "Mapping[Any, Any] | Sequence[tuple[Any, Any]]",
    "Object": "PathArgument",
}
FORCE_OPTION = ("force", "bool = False", "Accept a result that has new errors or is not verified")
RUN_OPTIONS = [
    ("samples", "Samples | None = None", "A directory of samples, or an iterable of input dictionaries"),
    ("image_options", "Mapping[str, Any] | None = None", "For image samples, as `sample_images` in a recipe"),
    ("timeout", "float | None = None", "In seconds, for each run of the model"),
    ("runtime", "PathArgument | None = None", "Another build of libonnxruntime.so"),
]


def is_flag(parameter: dict[str, Any]) -> bool:
    return parameter["type"] == "Bool" and not parameter["value_name"]


def get_argument_name(parameter: dict[str, Any]) -> str:
    """A word that sets several members, or names the file that holds them, goes by its name on the command line."""
    is_member = parameter["type"] not in ("Bool", "Object") or is_flag(parameter)
    name: str = parameter["key"] if is_member else parameter["option"].strip("-").lower()
    return name + "_" if keyword.iskeyword(name) else name


def format_annotation(parameter: dict[str, Any]) -> str:
    if is_flag(parameter):
        return f"bool = {parameter['default']}"
    annotation = ANNOTATIONS[parameter["type"]]
    if parameter["is_file"]:
        annotation = "FileArgument"
    elif parameter["choices"] and parameter["type"] != "TextList":
        annotation = f"Literal{parameter['choices']}"
    return annotation if parameter["required"] else f"{annotation} | None = None"


def format_help(parameter: dict[str, Any]) -> str:
    text: str = parameter["help"].replace("\\", "\\\\")
    if parameter["option"].startswith("!"):
        return f"If false: {text[0].lower()}{text[1:]}"
    return f"{text}. Each item stands for {parameter['value_name']}" if parameter["type"] == "PairList" else text


def format_method(edit: dict[str, Any], is_stub: bool) -> str:
    parameters = sorted(edit["parameters"], key=lambda each: (not each["required"], each["option"][0] in "-!"))
    positional_count = max(1, sum(each["required"] or each["option"][0] not in "-!" for each in parameters))
    options = [FORCE_OPTION, *(RUN_OPTIONS if edit["runs_model"] else [])]
    arguments = [(get_argument_name(each), format_annotation(each), format_help(each)) for each in parameters] + options
    signature = [f"{name}: {annotation}" for name, annotation, _ in arguments]
    signature.insert(min(positional_count, len(parameters)), "*")
    values = ", ".join(f"{each['key']!r}: {get_argument_name(each)}" for each in parameters if not is_flag(each))
    keywords = [each["key"] for each in parameters if is_flag(each)] + [name for name, _, _ in options]
    call = f"self._apply_edit({edit['name']!r}, {{{values}}}, {', '.join(f'{key}={key}' for key in keywords)})"
    lines = [
        f"def {edit['name'].replace('-', '_')}(self, {', '.join(signature)}) -> Self:",
        f'    """{edit["summary"]}. Returns a new Model.',
        "",
        "    Args:",
        *(f"        {name}: {text}." for name, _, text in arguments),
        '    """',
        *([] if is_stub else [f"    return {call}"]),
    ]
    return "\n" + "".join(f"    {line}".rstrip() + "\n" for line in lines)


if __name__ == "__main__":
    package = Path(sys.argv[1])
    sys.path.insert(0, str(package))
    edits = importlib.import_module("_core").describe_edits()
    for suffix in ".py", ".pyi":
        methods = "".join(format_method(edit, is_stub=suffix == ".pyi") for edit in edits)
        (package / f"_edits{suffix}").write_text(HEADER + methods, encoding="utf-8")
