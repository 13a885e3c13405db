"""A board that tilts, so that all its balls roll at once."""

from collections.abc import Iterator

import puzzled

SIDE = 3
WAYS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}

Balls = frozenset[tuple[int, int]]


@puzzled.plugin
class Tilt:
    """Roll both balls into the bottom right corner"""

    example = ""

    def start(self) -> Balls:
        return frozenset({(0, 0), (1, 0)})

    def goal(self) -> Balls:
        return frozenset({(1, 2), (2, 2)})

    def moves(self, balls: Balls) -> Iterator[puzzled.Move[Balls]]:
        for name, (right, down) in WAYS.items():
            rolled: set[tuple[int, int]] = set()
            for x, y in sorted(balls, key=lambda ball: -ball[0] * right - ball[1] * down):
                while (x + right, y + down) not in rolled and is_inside(x + right, y + down):
                    x, y = x + right, y + down
                rolled.add((x, y))
            if rolled != balls:
                yield frozenset(rolled), name

    def draw(self, balls: Balls) -> puzzled.Picture:
        picture = puzzled.Picture(SIDE, SIDE)
        picture.cells.append(puzzled.Cell(0, 0, width=SIDE, height=SIDE, kind="space", id="tray"))
        picture.cells += [puzzled.Cell(x, y, color="red") for x, y in sorted(balls)]
        for _, name in self.moves(balls):
            picture.aims.append(puzzled.Aim(move=str(name), from_="tray", by=WAYS[str(name)]))
        return picture


def is_inside(x: int, y: int) -> bool:
    return 0 <= x < SIDE and 0 <= y < SIDE
