"""What a client raises. An unsolvable instance, or a search that reaches a limit, is no error."""

from typing import Any


class Error(Exception):
    """Any failure of a call.

    parameter: the puzzle's parameter that is at fault, if that is known.
    line: the line of a replayed file that is at fault, if that is known.
    results: the levels or cases that came before the failure.
    """

    def __init__(self, message: str, parameter: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.parameter = parameter
        self.line = line
        self.results: list[Any] = []


class BadInput(Error, ValueError):
    """An argument, or a line of a file, is wrong."""


class UnknownSolver(Error, LookupError):
    """No solver has that name, or its file was refused."""


class NotOffered(Error):
    """The solver lacks that ability."""


class LimitReached(Error):
    """A request is too large, or a case of a file reached a limit."""


class TooFewLevels(Error):
    """No further level exists, or none was found within the limits."""


class PluginFailed(Error):
    """The plugin crashed, or its rules raised an exception."""


class Unavailable(Error, ConnectionError):
    """The daemon cannot be reached, or is too busy."""
