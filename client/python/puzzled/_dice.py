"""Chance, for a puzzle's `randomize`."""

from collections.abc import Callable, Collection, MutableSequence, Sequence
from typing import Any, TypeVar

_Item = TypeVar("_Item")


class Dice:
    """Take all chance from the dice, and let smaller rolls make simpler instances.

    The engine can then choose the rolls, to try boundaries and to shrink a failing case. For a
    test of your own, `Dice(random.randint)` will do.
    """

    def __init__(
        self,
        roll: Callable[[int, int], int],
        held: Collection[str] = (),
        keeps_size: bool = False,
    ) -> None:
        self._roll = roll
        self._held = held
        self.keeps_size = keeps_size
        """Whether the fields hold a level, and a player wants another of its size."""

    def is_free(self, parameter: str) -> bool:
        """Whether that parameter is yours to set. One that the user holds keeps its value."""
        return parameter not in self._held

    def between(self, least: int, greatest: int) -> int:
        """Both ends are included."""
        if not isinstance(least, int) or not isinstance(greatest, int):
            raise TypeError(f"between takes two ints, and got {least!r} and {greatest!r}")
        return self._roll(least, greatest)

    def choice(self, items: Sequence[_Item]) -> _Item:
        return items[self.between(0, len(items) - 1)]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        for place in range(len(items)):
            other = place + self.between(0, len(items) - place - 1)
            items[place], items[other] = items[other], items[place]
