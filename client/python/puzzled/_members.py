"""Finds the rules among a class's members, and the mistakes in their names."""

import re

from puzzled._rules import Declared

_RULES = (
    "start",
    "moves",
    "is_goal",
    "goal",
    "text",
    "prepare",
    "lower_bound",
    "guess",
    "canonical",
    "draw",
    "randomize",
)
_MIN_SIMILARITY = 0.75


class WrongMember(TypeError):
    """`member` is the name of the one at fault, if any."""

    def __init__(self, message: str, member: str = "") -> None:
        super().__init__(message)
        self.member = member


def members_of(rules: type, declared: Declared, source: bytes) -> list[str]:
    """The names of the rules that the class has."""
    members = [name for name in _RULES if callable(getattr(rules, name, None))]
    _check_spelling(rules, declared, source)
    for name in ("start", "moves"):
        if name not in members:
            raise WrongMember(f"{rules.__name__} needs a method called {name}", name)
    if "goal" not in members and "is_goal" not in members:
        raise WrongMember(f"{rules.__name__} needs a method called is_goal, or one called goal")
    if declared.permutes and ("goal" not in members or "is_goal" in members):
        raise WrongMember(
            "with permutes, write goal, which returns the one goal, in place of is_goal", "is_goal"
        )
    example = getattr(rules, "example", "")
    if not isinstance(example, str):
        raise WrongMember('example is a str, as on a command line, such as "3 5 4"', "example")
    if example and not declared.parameters:
        raise WrongMember("example has values, but no field has a type, as in a: int", "example")
    return members


def _check_spelling(rules: type, declared: Declared, source: bytes) -> None:
    """A helper may have any name. One that the file never uses is taken for a misspelt rule."""
    used = {name.decode() for name in re.findall(rb"\.\s*(\w+)", source)}
    parameters = {parameter.name for parameter in declared.parameters}
    for name in vars(rules):
        if name.startswith("_") or name in {*_RULES, "example", *used, *parameters}:
            continue
        kin = _RULES if callable(getattr(rules, name)) else ("example",)
        meant = _closest(name, [known for known in kin if not hasattr(rules, known)])
        if meant:
            raise WrongMember(f"nothing uses {name}; did you mean {meant}?", name)


def _closest(name: str, known: list[str]) -> str | None:
    from difflib import get_close_matches  # Few files come this far.

    return next(iter(get_close_matches(name.lower(), known, 1, _MIN_SIMILARITY)), None)
