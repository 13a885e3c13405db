"""What a client returns. A `cost` is None unless the instance's moves have costs."""

from dataclasses import dataclass
from typing import Literal

Limit = Literal["time", "memory"]


@dataclass(frozen=True)
class Solution:
    """One that is not proved to be the best. If it is too long, `moves` is only its beginning."""

    steps: int
    cost: int | None
    moves: list[str]


@dataclass(frozen=True)
class Result:
    """The end of a search.

    moves, states: a best solution, whose states begin with the start. Both are None if there is
        none, or if it is longer than the daemon sends.
    solutions: the number of best solutions, if it was asked for and found.
    limit, lower_bound: the limit that was reached, and the least that a solution could still cost.
    best: the best solution that a best effort found before the limit.
    """

    outcome: Literal["solved", "unsolvable", "limit"]
    steps: int | None
    cost: int | None
    moves: list[str] | None
    states: list[str] | None
    solutions: int | None
    limit: Limit | None
    lower_bound: int | None
    best: Solution | None


@dataclass(frozen=True)
class Distance:
    """How far a state is from a goal. `steps` is None at a dead end, and at a limit."""

    steps: int | None
    cost: int | None
    dead_end: bool
    limit: Limit | None
    lower_bound: int | None


@dataclass(frozen=True)
class LegalMove:
    """A move, with the state after it and that state's distance."""

    move: str
    cost: int | None
    state: str
    remaining: Distance


@dataclass(frozen=True)
class IllegalMove:
    """A player's move, counted from 1, with the state in which it was tried."""

    number: int
    move: str
    state: str
    legal: list[str]


@dataclass(frozen=True)
class Hint:
    """Where a game stands. `moves` has the legal ones, with the best first."""

    state: str
    remaining: Distance
    moves: list[LegalMove]
    best: Solution | None


@dataclass(frozen=True)
class Verdict:
    """What a player's moves come to.

    first_wasted: the number of the first move after which par could no longer be made, if any.
    """

    verdict: Literal["solved", "unfinished", "illegal", "limit"]
    played: int
    cost: int | None
    state: str
    remaining: Distance | None
    par: Distance | None
    first_wasted: int | None
    illegal: IllegalMove | None


@dataclass(frozen=True)
class Analysis:
    """The facts about a level. One that was not found within the limits is None.

    farthest: of the states that can reach a goal, one that is farthest from it.
    up_to_symmetry: `states` and `dead_ends` count the states that play alike as one.
    """

    par: Distance
    solutions: int | None
    first_moves: int | None
    best_first_moves: int | None
    states: int | None
    dead_ends: int | None
    farthest: str | None
    farthest_remaining: Distance | None
    up_to_symmetry: bool
    limit: Limit | None


@dataclass(frozen=True)
class Level:
    """A solvable instance, with a best solution. `text` is the level as a case of a file."""

    arguments: dict[str, str]
    text: str
    steps: int
    cost: int | None
    moves: list[str] | None


@dataclass(frozen=True)
class Case:
    """What became of one case of a file. `error` says why it has no proved answer."""

    line: int
    title: str
    outcome: Literal["solved", "unsolvable", "limit", "bad"]
    steps: int | None
    cost: int | None
    moves: list[str] | None
    limit: Limit | None
    lower_bound: int | None
    best: Solution | None
    error: str | None
