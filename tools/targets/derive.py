"""Rewrites the version, operators and derived limits of resources/targets/NAME.json by running cases on its consumer.

An operator is supported if a case passes. A limit is a smallest set of features that only failing cases have.
usage: derive.py NAME...
"""

import itertools
import json
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import onnx
from cases import generate_exported_cases, generate_node_tests
from consumers import Consumer, Feed

Feature = tuple[str, Any]
TARGETS = Path(__file__).parents[2] / "resources/targets"
# Their outputs are random, so a run that ends is a pass.
UNCOMPARED_OPERATORS = {"Bernoulli", "Multinomial", "RandomNormal", "RandomUniform", "RandomUniformLike"}


@dataclass
class Result:
    features: list[Feature]
    effect: str | None
    is_exported_form: bool


def list_features(model: onnx.ModelProto, feed: Feed) -> list[Feature]:
    """Those that are more likely to be the cause of a failure come first."""
    node = model.graph.node[0]
    schema = onnx.defs.get_schema(node.op_type, model.opset_import[0].version, node.domain)
    first = next(iter(feed.values()), None)
    features: list[Feature] = []
    defaults: list[Feature] = []
    if first is not None and first.dtype.name != "float32":
        features.append(("input_type", first.dtype.name))
    given = {attribute.name: onnx.helper.get_attribute_value(attribute) for attribute in node.attribute}
    for name, definition in sorted(schema.attributes.items()):
        default = onnx.helper.get_attribute_value(definition.default_value)
        value = given.get(name, default)
        if isinstance(value, bytes) or (isinstance(value, int) and value in (0, 1) and "axis" not in name):
            text = value.decode() if isinstance(value, bytes) else value
            (defaults if value == default else features).append(("attributes", f"{name}={text}"))
        elif name in ("dilations", "pads") and set(value or []) - {neutral := int(name == "dilations")}:
            features.append(("attributes", f"{name}!={neutral}"))
    features += [("computed_input", slot) for slot, name in enumerate(node.input) if slot and name in feed]
    if len(node.output) > 1 and node.op_type != "Split":
        features.append(("output", len(node.output) - 1))
    return features + defaults + ([] if first is None else [("rank", first.ndim)])


def format_limit(operator: str, features: tuple[Feature, ...], effect: str) -> dict[str, Any]:
    attributes = [value for key, value in features if key == "attributes"]
    others = {key: value for key, value in features if key != "attributes"}
    return {"operator": operator, **({"attributes": attributes} if attributes else {}), **others, "effect": effect}


def derive_limits(operator: str, results: list[Result]) -> tuple[list[dict[str, Any]], int]:
    """Also returns the number of failures that no limit explains."""
    # A form that fails at one size must not count as supported because it passes at another.
    unreliable = [result.features for result in results if result.effect and result.is_exported_form]
    passing = [set(result.features) for result in results if not result.effect and result.features not in unreliable]
    limits: dict[tuple[Feature, ...], str] = {}
    unexplained_count = 0
    for result in sorted(results, key=lambda each: (not each.is_exported_form, len(each.features))):
        if result.effect is None or any(set(limit) <= set(result.features) for limit in limits):
            continue
        subsets = (subset for size in (1, 2, 3) for subset in itertools.combinations(result.features, size))
        causes = (
            subset
            for subset in subsets
            if sum(key == "computed_input" for key, _ in subset) < 2 and not any(set(subset) <= p for p in passing)
        )
        if cause := next(causes, None):
            limits[cause] = result.effect
        unexplained_count += cause is None
    return [format_limit(operator, *limit) for limit in limits.items()], unexplained_count


def format_target(target: dict[str, Any]) -> str:
    """Puts each limit and each operator on a line, so that the change between two versions can be read."""

    def format_value(key: str, value: Any) -> str:
        if key in ("operators", "limits", "derived_limits"):
            return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'  "{key}": {format_value(key, value)}' for key, value in target.items()) + "\n}\n"


def derive_target(name: str, model_path: Path) -> None:
    path = TARGETS / f"{name}.json"
    target = json.loads(path.read_text())
    consumer = Consumer(name)
    results = defaultdict(list)
    for cases, is_exported_form in (generate_node_tests(target), False), (generate_exported_cases(model_path), True):
        for model, feed, expected in cases:
            onnx.save(model, model_path)
            node = model.graph.node[0]
            effect, _ = consumer.find_fault(model_path, feed, expected) or (None, None)
            is_random = node.op_type in UNCOMPARED_OPERATORS and effect == "miscomputes"
            results[".".join(filter(None, [node.domain, node.op_type]))].append(
                Result(list_features(model, feed), None if is_random else effect, is_exported_form)
            )
    operators = sorted(operator for operator, each in results.items() if any(not result.effect for result in each))
    derived = {operator: derive_limits(operator, results[operator]) for operator in operators}
    target = json.loads(path.read_text()) | {"version": consumer.version, "operators": operators}
    target["derived_limits"] = [limit for limits, _ in derived.values() for limit in limits]
    path.write_text(format_target(target))
    unexplained = {operator: count for operator, (_, count) in derived.items() if count}
    print(f"{name} {consumer.version}: {len(operators)} of {len(results)} operators; unexplained: {unexplained}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        for target_name in sys.argv[1:] or sys.exit(__doc__):
            derive_target(target_name, Path(temporary_directory) / "model.onnx")
