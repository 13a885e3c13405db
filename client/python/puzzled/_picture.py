"""What a puzzle's `draw` returns: cells on a plane of square units, from 0 at the top left."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, get_args

# Each is in the order of its enum in the SDK.
Kind = Literal["piece", "token", "wall", "space", "text"]
Color = Literal["neutral", "red", "orange", "yellow", "green", "blue", "white"]
Backdrop = Literal["blank", "grid", "chessboard"]
KINDS = get_args(Kind)
COLORS = get_args(Color)
BACKDROPS = get_args(Backdrop)

Point = tuple[float, float]


@dataclass(frozen=True)
class Cell:
    """A rectangle of a picture.

    kind: a token is the one piece that moves, a space is room for something, and a text is its
        label alone.
    color: green is for a goal, and red is for the piece that matters.
    rgb: any colour, as 0xRRGGBB, in place of `color`.
    id: which thing it is, in every picture of the instance.
    symbol: a sign that the page draws large in place of the label.
    outline: its true shape, as up to 16 corners of a polygon or the two ends of a line.
    """

    x: int = 0
    y: int = 0
    width: int = 1
    height: int = 1
    _: KW_ONLY
    label: str = ""
    kind: Kind = "piece"
    color: Color = "neutral"
    rgb: int | None = None
    id: str = ""
    symbol: str | None = None
    outline: Sequence[Point] = ()

    def __post_init__(self) -> None:
        _require(self, ("x", "y", "width", "height"), int)
        _require(self, ("label", "id"), str)
        _require_word("kind", self.kind, KINDS)
        _require_word("color", self.color, COLORS)
        if self.symbol is not None:
            _require(self, ("symbol",), str)
        if self.rgb is not None and not (isinstance(self.rgb, int) and 0 <= self.rgb < 1 << 24):
            raise TypeError(f"rgb must be an int such as 0xFF8000, but it is {self.rgb!r}")
        for point in self.outline:
            _require_point(point)


@dataclass(frozen=True)
class Aim:
    """A gesture that plays a move. `from_` and `to` are the ids of cells.

    It is a drag from one to the other, or a drag in the direction `by`, or with neither, a click.
    """

    move: str
    from_: str
    to: str = ""
    by: Point = (0, 0)

    def __post_init__(self) -> None:
        _require(self, ("move", "from_", "to"), str)
        _require_point(self.by)


@dataclass
class Picture:
    """A state as any client can draw it.

    cells: later ones cover earlier ones.
    goal: what the player is to do, as a sentence.
    aims: the gestures, for where the pictures before and after a move do not show one.
    labels: other words for the buttons of some moves, by the moves' names.
    """

    width: int = 1
    height: int = 1
    cells: list[Cell] = field(default_factory=list)
    _: KW_ONLY
    backdrop: Backdrop = "blank"
    goal: str = ""
    aims: list[Aim] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)


def check(picture: object) -> None:
    """Raises a TypeError unless it is a whole picture."""
    if not isinstance(picture, Picture):
        raise TypeError(f"draw must return a puzzled.Picture, and it gave {picture!r:.80}")
    _require(picture, ("width", "height"), int)
    _require(picture, ("goal",), str)
    _require(picture, ("labels",), dict)
    _require_word("backdrop", picture.backdrop, BACKDROPS)
    for name, kind in (("cells", Cell), ("aims", Aim)):
        items = getattr(picture, name)
        if not isinstance(items, list | tuple) or not all(isinstance(one, kind) for one in items):
            raise TypeError(f"a picture's {name} must be a list of puzzled.{kind.__name__}")


def _require(owner: object, names: Sequence[str], kind: type) -> None:
    for name in names:
        value = getattr(owner, name)
        if not isinstance(value, kind):
            raise TypeError(f"{name} must be of the type {kind.__name__}, but it is {value!r:.80}")
        if isinstance(value, int) and abs(value) >= 2**63:
            raise TypeError(f"{name} is too large")


def _require_word(name: str, word: str, words: Sequence[str]) -> None:
    if word not in words:
        raise TypeError(f"{name} is {word!r}; choose from: {', '.join(words)}")


def _require_point(point: Any) -> None:
    is_pair = isinstance(point, tuple | list) and len(point) == 2
    if not is_pair or not all(isinstance(number, int | float) for number in point):
        raise TypeError(f"a point is a pair of numbers, but one is {point!r:.80}")
