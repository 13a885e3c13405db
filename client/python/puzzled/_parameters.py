"""The annotated fields of a class of rules."""

import typing
from typing import Annotated, Any, ClassVar, NamedTuple

_KINDS: dict[type, tuple[str, str]] = {
    int: ("a whole number", "whole numbers"),
    str: ("some text", "words"),
    bool: ("yes or no", "words that are yes or no"),
}


class Bounds(NamedTuple):
    """The least and the greatest value of an int, as in `Annotated[int, Bounds(1, 9)]`."""

    min: int = -(2**63)
    max: int = 2**63 - 1


class Parameter(NamedTuple):
    name: str
    item: type  # Its type, or that of its items.
    is_list: bool
    bounds: Bounds
    help: str
    default: Any  # None if it is required.

    def check(self, value: Any) -> None:
        """Raises a TypeError if the value is not of this parameter's type."""
        items = value if self.is_list else [value]
        if isinstance(items, list | tuple) and all(self._takes(item) for item in items):
            return
        kind = f"list[{self.item.__name__}]" if self.is_list else self.item.__name__
        raise TypeError(f"the parameter {self.name} is of the type {kind}, but it is {value!r}")

    def check_bounds(self, value: Any) -> None:
        """Raises a ValueError if an int of the value is out of them."""
        least, greatest = self.bounds
        for item in value if self.is_list else [value]:
            if self.item is int and not least <= item <= greatest:
                raise ValueError(f"{self.name}: {item} is not from {least} to {greatest}")

    def _takes(self, item: Any) -> bool:
        if type(item) is not self.item:
            return False
        return not isinstance(item, int) or Bounds().min <= item <= Bounds().max


def parameters_of(rules: type) -> list[Parameter]:
    """In the order of their fields."""
    hints = typing.get_type_hints(rules, include_extras=True)
    return [
        _parameter(rules, name, hint)
        for name, hint in hints.items()
        if name != "example" and not name.startswith("_") and not _is_constant(hint)
    ]


def _is_constant(hint: Any) -> bool:
    return (typing.get_origin(hint) or hint) in (ClassVar, typing.Final)


def _without_notes(hint: Any, notes: list[Any]) -> Any:
    if typing.get_origin(hint) is not Annotated:
        return hint
    notes += hint.__metadata__
    return hint.__origin__


def _parameter(rules: type, name: str, hint: Any) -> Parameter:
    notes: list[Any] = []
    item = _without_notes(hint, notes)
    is_list = typing.get_origin(item) is list and len(typing.get_args(item)) == 1
    if is_list:
        item = _without_notes(typing.get_args(item)[0], notes)
    if item not in _KINDS:
        raise TypeError(
            f"the field {name} is a parameter, so its type must be int, str, bool or a list of "
            "one of those; begin the name of any other annotated field with _"
        )
    default = getattr(rules, name, None)
    if callable(default):
        raise TypeError(f"{name} is both a parameter and a method; give the parameter another name")
    bounds = next((note for note in notes if isinstance(note, Bounds)), Bounds())
    one, several = _KINDS[item]
    text = next((note for note in notes if isinstance(note, str)), several if is_list else one)
    parameter = Parameter(name, item, is_list, bounds, text, default)
    if hasattr(rules, name):
        parameter.check(default)
    return parameter
