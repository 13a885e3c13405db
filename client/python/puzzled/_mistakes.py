"""Tells an author of a mistake in the rules, as Python would."""

import ast
import linecache
import os
import sys
import traceback
from typing import Any

_MAX_SHOWN_LENGTH = 200
_PACKAGE = os.path.dirname(__file__)


def shown(value: object) -> str:
    """A value's repr, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= _MAX_SHOWN_LENGTH else text[:_MAX_SHOWN_LENGTH] + "..."


def place_of(thing: Any) -> traceback.FrameSummary | None:
    """The line at which a generator stands, or at which a function begins."""
    if isinstance(thing, traceback.FrameSummary):
        return thing
    while getattr(getattr(thing, "gi_yieldfrom", None), "gi_frame", None):
        thing = thing.gi_yieldfrom
    if frame := getattr(thing, "gi_frame", None):
        code = frame.f_code
        return traceback.FrameSummary(code.co_filename, frame.f_lineno, code.co_name)
    if code := getattr(thing, "__code__", None):
        return traceback.FrameSummary(code.co_filename, code.co_firstlineno, code.co_name)
    return None


def _defines(statement: ast.stmt, name: str) -> bool:
    if isinstance(statement, ast.Assign):
        return any(getattr(target, "id", None) == name for target in statement.targets)
    return getattr(statement, "name", None) == name


class Reporter:
    """For the mistakes in one file."""

    def __init__(self, path: str, source: bytes) -> None:
        self._path = path
        self._source = source
        # The file may have changed since it was read, or be hidden by the sandbox.
        lines = [line.decode(errors="replace") for line in source.splitlines(keepends=True)]
        linecache.cache[path] = (len(source), None, lines, path)

    def place_in_class(self, rules: type, member: str) -> traceback.FrameSummary:
        """The line that defines that member, or else the class."""
        line = 1
        for node in ast.walk(ast.parse(self._source)):
            if isinstance(node, ast.ClassDef) and node.name == rules.__name__:
                line = next((one.lineno for one in node.body if _defines(one, member)), node.lineno)
        return traceback.FrameSummary(self._path, line, rules.__name__)

    def was_raised(self, error: BaseException) -> bool:
        """Whether it is the author's own, and not the failure of something that they did."""
        frames = self._frames(error, ())
        return frames[-1].filename == self._path and "raise" in (frames[-1].line or "").split()

    def print_running_rule(self) -> bool:
        """Prints the stack of any rule that is at work on a state. Returns whether there is one."""
        for top in sys._current_frames().values():
            stack = [*traceback.walk_stack(top)][::-1]
            first = stack[0][0]
            if first.f_code.co_filename == self._path and first.f_code.co_argcount > 1:
                state = shown(first.f_locals.get(first.f_code.co_varnames[1]))
                heading = f"{first.f_code.co_name} has been at work for long on the state {state}:"
                lines = traceback.StackSummary.extract(iter(stack)).format()
                print(heading, "\n", *lines, sep="", end="", file=sys.__stderr__)
                return True
        return False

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
