"""Has canonical, guess, draw and randomize, and types."""

from collections.abc import Iterator
from typing import Annotated

import puzzled

Tubes = tuple[str, ...]


@puzzled.plugin
class Water:
    """Sort the colours into tubes"""

    example = "ABAB,BABA,"
    tubes: Annotated[str, "with commas between them"]
    depth: Annotated[int, puzzled.Bounds(2, 9)] = 4

    def prepare(self) -> None:
        if any(len(tube) > self.depth for tube in self.start()):
            raise ValueError("tubes: one is too full")

    def start(self) -> Tubes:
        return tuple(self.tubes.split(","))

    def is_goal(self, tubes: Tubes) -> bool:
        return all(tube == tube[:1] * self.depth for tube in tubes)

    def moves(self, tubes: Tubes) -> Iterator[puzzled.Move[Tubes]]:
        for source, poured in enumerate(tubes):
            for target, taking in enumerate(tubes):
                if source == target or not poured or taking[-1:] not in ("", poured[-1]):
                    continue
                units = min(len(poured) - len(poured.rstrip(poured[-1])), self.depth - len(taking))
                if units > 0:
                    after = list(tubes)
                    after[source] = poured[:-units]
                    after[target] = taking + poured[-1] * units
                    yield tuple(after), f"{source + 1}>{target + 1}"

    def canonical(self, tubes: Tubes) -> Tubes:
        return tuple(sorted(tubes))

    def guess(self, tubes: Tubes) -> int:
        return sum(low != high for tube in tubes for low, high in zip(tube, tube[1:]))

    def text(self, tubes: Tubes) -> str:
        return ",".join(tubes)

    def draw(self, tubes: Tubes) -> puzzled.Picture:
        picture = puzzled.Picture(len(tubes), self.depth, goal="Give each colour a tube.")
        for x, tube in enumerate(tubes):
            picture.cells.append(puzzled.Cell(x, 0, 1, self.depth, kind="space", id=f"tube {x}"))
            for height, colour in enumerate(tube, 1):
                y = self.depth - height
                picture.cells.append(puzzled.Cell(x, y, label=colour, color="blue", rgb=0x123456))
        for _, name, *_ in self.moves(tubes):
            source, target = (f"tube {int(number) - 1}" for number in str(name).split(">"))
            picture.aims.append(puzzled.Aim(str(name), source, target))
            picture.labels[str(name)] = f"Pour {name}"
        return picture

    def randomize(self, dice: puzzled.Dice) -> None:
        if dice.is_free("tubes"):
            units = list("ABC"[: dice.between(2, 3)] * self.depth)
            dice.shuffle(units)
            rows = zip(*[iter(units)] * self.depth)
            self.tubes = ",".join("".join(row) for row in rows) + ","
