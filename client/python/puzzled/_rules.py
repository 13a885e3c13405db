"""The decorator that makes a class a puzzle."""

from collections.abc import Callable, Iterable, Sequence
from typing import (
    Any,
    NamedTuple,
    Protocol,
    TypeAlias,
    TypeVar,
    dataclass_transform,
    overload,
)

from puzzled._parameters import Parameter, parameters_of

State: TypeAlias = int | str | bytes | None | tuple["State", ...] | frozenset["State"]

_State = TypeVar("_State", bound=State)

Move: TypeAlias = tuple[_State, str | int] | tuple[_State, str | int, int]
"""The next state, the move's name, and with `costs=True`, its cost."""


class Rules(Protocol):
    """What every puzzle has. It also needs `is_goal` or `goal`."""

    def start(self) -> State:
        ...

    def moves(self, state: Any, /) -> Iterable[Move[State]]:
        ...


_Rules = TypeVar("_Rules", bound=Rules)


class Declared(NamedTuple):
    """What the decorator knows of a class. It keeps this in `__puzzled__`."""

    parameters: list[Parameter]
    reversible: bool
    costs: bool
    permutes: bool
    watched: list[int]


@overload
def plugin(rules: type[_Rules], /) -> type[_Rules]:
    ...


@overload
def plugin(
    *, reversible: bool = False, costs: bool = False, permutes: bool | Sequence[int | str] = False
) -> Callable[[type[_Rules]], type[_Rules]]:
    ...


@dataclass_transform(eq_default=False)
def plugin(
    rules: Any = None,
    /,
    *,
    reversible: bool = False,
    costs: bool = False,
    permutes: bool | Sequence[int | str] = False,
) -> Any:
    """Marks a class as a puzzle's rules, and gives it a constructor that takes the parameters.

    reversible: every move can be undone by a move.
    costs: a move has a third item, its cost.
    permutes: moves only rearrange the labels of the state. If they depend on where some labels
        are, as they do on a blank, give a list of those.
    """
    watched = [] if isinstance(permutes, bool) else [_label(label) for label in permutes]

    def mark(marked: Any) -> Any:
        if "__init__" in vars(marked):
            raise TypeError(
                "a puzzle gets its __init__ from @puzzled.plugin; annotate its parameters, and "
                "work out other fields in prepare"
            )
        parameters = parameters_of(marked)
        marked.__puzzled__ = Declared(
            parameters, bool(reversible), bool(costs), permutes is not False, watched
        )
        marked.__init__ = _initialize
        return marked

    return mark if rules is None else mark(rules)


def _label(label: int | str) -> int:
    if not isinstance(label, int | str):
        raise TypeError(f"permutes lists labels, which are ints or characters, but has {label!r}")
    return ord(label) if isinstance(label, str) else label


def _initialize(self: Any, *in_order: Any, **by_name: Any) -> None:
    parameters: list[Parameter] = self.__puzzled__.parameters
    if len(in_order) > len(parameters):
        raise TypeError(f"{type(self).__name__} has only {len(parameters)} parameters")
    for index, parameter in enumerate(parameters):
        is_in_order = index < len(in_order)
        value = in_order[index] if is_in_order else by_name.pop(parameter.name, parameter.default)
        if value is None:
            raise TypeError(f"the parameter {parameter.name} is required")
        parameter.check(value)
        parameter.check_bounds(value)
        setattr(self, parameter.name, list(value) if parameter.is_list else value)
    if by_name:
        raise TypeError(f"{min(by_name)} is given twice, or is no parameter")
    if callable(getattr(self, "prepare", None)):
        self.prepare()
