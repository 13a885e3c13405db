"""The Python half of the host, which runs a file of rules in a worker. Only the host imports it."""

import os
import sys
import types
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from puzzled._dice import Dice
from puzzled._members import WrongMember, members_of
from puzzled._rules import Declared

if TYPE_CHECKING:
    from puzzled._mistakes import Reporter


def load(descriptor: int, path: bytes) -> "Script | str":
    """Runs the file that is open as `descriptor`. For a mistake, it returns the summary."""
    script = Script(os.fsdecode(path), os.pread(descriptor, os.fstat(descriptor).st_size, 0))
    os.close(descriptor)
    try:
        script.run()
    except WrongMember as wrong:
        error = TypeError(*wrong.args)
        place = script.reporter.place_in_class(script.rules, wrong.member)
        script.reporter.print(error, "", place)
        return script.reporter.summary(error, place)
    except BaseException as error:
        advice = f"Rules can import the libraries of {sys.executable}, and no other files."
        script.reporter.print(error, advice if isinstance(error, ModuleNotFoundError) else "")
        return script.reporter.summary(error)
    return script


class Script:
    """A file of rules. `run` finds the fields that are annotated here."""

    rules: Any
    declared: Declared
    members: list[str]
    summary: str
    example: str

    def __init__(self, path: str, source: bytes) -> None:
        self._path = path
        self._source = source

    def run(self) -> None:
        if b"\0" in self._source:
            raise SyntaxError("Python reads its source as UTF-8, and this file is not")
        module = types.ModuleType("__puzzle__")
        module.__file__ = self._path
        sys.modules[module.__name__] = module
        exec(compile(self._source, self._path, "exec", dont_inherit=True), vars(module))
        classes = [value for value in vars(module).values() if isinstance(value, type)]
        marked = {rules for rules in classes if "__puzzled__" in vars(rules)}
        if len(marked) != 1:
            raise TypeError(f"one class must have @puzzled.plugin above it, and {len(marked)} have")
        self.rules = marked.pop()
        self.declared = vars(self.rules)["__puzzled__"]
        self.members = members_of(self.rules, self.declared, self._source)
        self.summary = (self.rules.__doc__ or self.rules.__name__).strip().partition("\n")[0]
        self.example = getattr(self.rules, "example", "")

    def instance(self, values: list[Any]) -> "Instance":
        return Instance(self, values)

    def show_slow_rule(self) -> bool:
        return self.reporter.print_running_rule()

    @cached_property
    def reporter(self) -> "Reporter":
        from puzzled._mistakes import Reporter  # Sound rules start sooner without it.

        return Reporter(self._path, self._source)


class Instance:
    """An object of the author's class, with a value for each parameter."""

    def __init__(self, script: Script, values: list[Any]) -> None:
        self._script = script
        self._rules = object.__new__(script.rules)
        # They are bound now, since prepare may hide one behind a field.
        self.methods: dict[str, Callable[..., Any]] = {"text": str}
        for name in script.members:
            self.methods[name] = getattr(self._rules, name)
        names = [parameter.name for parameter in script.declared.parameters]
        self._values = dict(zip(names, values))
        for name, value in self._values.items():
            setattr(self._rules, name, value)

    def prepare(self) -> str | None:
        """Returns the reason, if the class refuses these values."""
        if "prepare" not in self.methods:
            return None
        try:
            self.methods["prepare"]()
        except ValueError as error:
            if not self._script.reporter.was_raised(error):
                raise
            return str(error) or "the rules refuse these values"
        return None

    def randomize(
        self, roll: Callable[[int, int], int], free: list[bool], keeps_size: bool
    ) -> list[Any]:
        """Returns the values of the parameters afterwards."""
        held = [name for name, is_free in zip(self._values, free) if not is_free]
        rolls = [roll]  # The engine's dice last only for this call.
        try:
            self.methods["randomize"](Dice(lambda *ends: rolls[0](*ends), held, keeps_size))
        finally:
            rolls.clear()
        for parameter in self._script.declared.parameters:
            parameter.check(getattr(self._rules, parameter.name))
        return [getattr(self._rules, name) for name in self._values]

    def report(self, error: BaseException, member: str, states: tuple[Any, ...], moves: Any) -> str:
        """Prints the traceback of an error from `member`, and returns its summary."""
        from puzzled._mistakes import shown

        values = ", ".join(f"{name}={shown(value)}" for name, value in self._values.items())
        context = f"{self._script.rules.__name__}({values})"
        if states:
            context = f"the state {shown(states[0])} of {context}"
        suspects = (moves, self.methods[member])
        self._script.reporter.print(error, f"This was in {member}, for {context}.", *suspects)
        return f"{self._script.reporter.summary(error, *suspects)} (for {context})"
