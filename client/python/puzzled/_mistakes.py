"""Tells an author of a mistake in the rules, as Python would."""

import linecache
import os
import sys
import traceback
from typing import Any

_LONGEST_SHOWN = 200
_PACKAGE = os.path.dirname(__file__)


def shown(value: object) -> str:
    """A value's repr, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."


def place_of(thing: Any) -> traceback.FrameSummary | None:
    """The line at which a generator stands, or at which a function begins."""
    while getattr(getattr(thing, "gi_yieldfrom", None), "gi_frame", None):
        thing = thing.gi_yieldfrom
    if frame := getattr(thing, "gi_frame", None):
        code = frame.f_code
        return traceback.FrameSummary(code.co_filename, frame.f_lineno, code.co_name)
    if code := getattr(thing, "__code__", None):
        return traceback.FrameSummary(code.co_filename, code.co_firstlineno, code.co_name)
    return None


class Reporter:
    """For the mistakes in one file."""

    def __init__(self, path: str, source: bytes) -> None:
        self._path = path
        # The file may have changed since it was read, or be hidden by the sandbox.
        lines = [line.decode(errors="replace") for line in source.splitlines(keepends=True)]
        linecache.cache[path] = (len(source), None, lines, path)

    def summary(self, error: BaseException, *suspects: Any) -> str:
        """Such as "jugs.py, line 9: KeyError: 3". It has no source, so anyone may read it."""
        frames = self._frames(error, suspects)
        lines = [frame.lineno for frame in frames if frame.filename == self._path]
        text = str(error)
        if isinstance(error, SyntaxError) and error.filename == self._path:
            lines.append(error.lineno)
            text = error.msg
        place = os.path.basename(self._path) + (f", line {lines[-1]}" if lines else "")
        return ": ".join(filter(None, [place, type(error).__name__, " ".join(text.split())]))

    def print(self, error: BaseException, context: str, *suspects: Any) -> None:
        """Prints the traceback.

        An error about what the rules gave has no frame of theirs. It is then shown at the first of
        the `suspects`, generators or functions, that has a place.
        """
        report = traceback.TracebackException.from_exception(error)
        report.stack = traceback.StackSummary.from_list(self._frames(error, suspects))
        print(*report.format(), context, sep="", file=sys.__stderr__)

    @staticmethod
    def _frames(error: BaseException, suspects: tuple[Any, ...]) -> list[traceback.FrameSummary]:
        frames = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if os.path.dirname(frame.filename) != _PACKAGE and not frame.filename.startswith("<")
        ]
        return frames or [place for place in map(place_of, suspects) if place][:1]
