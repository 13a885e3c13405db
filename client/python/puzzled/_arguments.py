"""A caller's values, as the text that solvers take."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from puzzled._errors import BadInput
from puzzled.v1 import solver_pb2 as pb

Value: TypeAlias = int | str | Sequence["Value"]


def named(
    in_order: Sequence[Value | Mapping[str, Value]],
    by_name: Mapping[str, Value],
    describe: Callable[[], pb.Solver],
) -> dict[str, str]:
    """Each value's text, by its parameter's name. It asks `describe` only if it has to."""
    values = [value for value in in_order if not isinstance(value, Mapping)]
    pairs = [(name.removesuffix("_"), value) for name, value in by_name.items()]
    for mapping in in_order:
        if isinstance(mapping, Mapping):
            pairs += mapping.items()
    if values:
        names = [parameter.name for parameter in describe().parameters if not parameter.by_name]
        if len(values) > len(names):
            raise BadInput(f"there are {len(values)} values for the parameters {', '.join(names)}")
        pairs += zip(names, values)
    arguments: dict[str, str] = {}
    for name, value in pairs:
        if name in arguments:
            raise BadInput(f"{name}: it is given twice", name)
        arguments[name] = _text(name, value)
        if _has_item_of_several_words(value) and _is_list(name, describe()):
            raise BadInput(f"{name}: each item of the list must be one word", name)
    return arguments


def _has_item_of_several_words(value: Value) -> bool:
    if isinstance(value, int | str):
        return False
    return any(isinstance(item, str) and len(item.split()) != 1 for item in value)


def _is_list(name: str, solver: pb.Solver) -> bool:
    return any(parameter.name == name and parameter.list for parameter in solver.parameters)


def _text(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | str):
        return str(value)
    if isinstance(value, list | tuple | range):
        if any(item in ("", [], ()) for item in value):
            raise BadInput(f"{name}: an item of the list is empty, and would be lost", name)
        is_row = all(isinstance(item, int) for item in value)
        return (" " if is_row else "\n").join(_text(name, item) for item in value)
    raise BadInput(f"{name}: a value is an int, a str, a bool or a list, but it is {value!r}", name)
