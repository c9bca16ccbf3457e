"""HTML for notebooks. Every text from a model is escaped, and colours follow the notebook's theme."""

from collections.abc import Iterable
from html import escape
from typing import Any

from . import _core
from ._model import Difference, Model, Port

MAX_ROW_COUNT = 100


def format_table(headings: Iterable[str], rows: list[Iterable[object]]) -> str:
    def format_row(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(f'<{tag} style="text-align:left">{escape(str(c))}</{tag}>' for c in cells) + "</tr>"

    body = "".join(format_row("td", row) for row in rows[:MAX_ROW_COUNT])
    remainder = f"<p>…and {len(rows) - MAX_ROW_COUNT} more.</p>" if len(rows) > MAX_ROW_COUNT else ""
    # The classes keep MathJax from typesetting a name that has dollar signs.
    return f'<table class="tex2jax_ignore mathjax_ignore">{format_row("th", headings)}{body}</table>{remainder}'


def format_box(box: dict[str, Any]) -> str:
    x, y, width, height = box["rect"]
    rows = "".join(
        f'<text x="{x + 9}" y="{y + 39 + 16 * index}" opacity=".7">{escape(row)}</text>'
        for index, row in enumerate(box["rows"])
    )
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="5" stroke="currentColor" stroke-opacity=".4" '
        f'fill="#4a80d0" fill-opacity="{0.04 if box["is_frame"] else 0.18}"/>'
        f'<text x="{x + 9}" y="{y + 16}"><tspan font-weight="600">{escape(box["title"])}</tspan> '
        f'<tspan opacity=".7">{escape(box["caption"])}</tspan></text>{rows}'
    )


def format_graph(model: Model) -> str:
    overview: Any = _core.compute_overview(model._snapshot)
    if overview is None:
        return "<p>The graph is too large to draw here. Open it with <code>lapidary.show()</code>.</p>"
    x, y, width, height = overview["bounds"]
    path = "".join(
        "M{:.1f} {:.1f}C{:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f}".format(*edge) for edge in overview["edges"]
    )
    return (
        f'<div style="max-height:560px;overflow:auto"><svg width="{width}" height="{height}" style="max-width:100%;'
        f'height:auto" viewBox="{x} {y} {width} {height}" font-family="sans-serif" font-size="11" fill="currentColor">'
        f'<path d="{path}" fill="none" stroke="currentColor" opacity=".5"/>'
        f"{''.join(map(format_box, overview['boxes']))}</svg></div>"
    )


def format_shape(port: Port) -> str:
    return "?" if port.shape is None else "×".join("?" if dim is None else str(dim) for dim in port.shape) or "scalar"


def format_model(model: Model, title: str = "Model") -> str:
    kinds = ("Input", model.inputs), ("Output", model.outputs)
    rows: list[Iterable[object]] = [(kind, p.name, p.type, format_shape(p)) for kind, ports in kinds for p in ports]
    table = format_table(("", "Name", "Type", "Shape"), rows)
    return f"<div><p><b>{title}</b>: {model.node_count:,} nodes</p>{table}{format_graph(model)}</div>"


def format_difference(difference: Difference) -> str:
    rows: list[Iterable[object]] = [*difference.changes]
    changes = format_table(("Kind", "Name", "Before", "After"), rows) if rows else "<p>No differences.</p>"
    sides = format_model(difference.before, "Before") + format_model(difference.after, "After")
    return f'<div>{changes}<div style="display:grid;grid-template-columns:1fr 1fr;gap:2em">{sides}</div></div>'
