from collections.abc import Sequence
from typing import Any, NamedTuple, Self


class Diagnostic(NamedTuple):
    """`code` is stable, as in the command line's `--json`. `node` and `value` name the location, if there is one."""

    code: str
    severity: str
    message: str
    node: str | None = None
    value: str | None = None


class Error(Exception):
    """A rejected edit, an unreadable file or a failed run. Its attributes are those of its first diagnostic."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = list(diagnostics)
        self.code, _, self.message, self.node, self.value = self.diagnostics[0]

    def __str__(self) -> str:
        return self.message

    @classmethod
    def from_json(cls, diagnostics: list[dict[str, Any]], is_overridable: bool) -> Self:
        error = cls([Diagnostic(**fields) for fields in diagnostics])
        if is_overridable:
            error.add_note("To accept the result anyway, pass force=True.")
        return error


class EditWarning(UserWarning):
    """An edit succeeded, but its result deserves a look."""


def make_error(code: str, message: str) -> Error:
    return Error([Diagnostic(code, "error", message)])


Error.__module__ = "lapidary"
