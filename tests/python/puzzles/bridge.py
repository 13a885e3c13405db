"""Has costs and a lower bound, and a state with a frozenset and a bool."""

from itertools import combinations
from typing import Annotated, NamedTuple

import puzzled


class Banks(NamedTuple):
    waiting: frozenset
    torch_is_over: bool


@puzzled.plugin(costs=True, reversible=True)
class Bridge:
    """Get everyone over the bridge with one torch"""

    example = '"1 2 5 10"'
    minutes: list[Annotated[int, puzzled.Bounds(0, 1000)]]

    def prepare(self):
        self.pace = dict(zip("ABCDEFGH", self.minutes))

    def start(self):
        return Banks(frozenset(self.pace), False)

    def goal(self):
        return Banks(frozenset(), True)

    def moves(self, banks):
        here = self.pace.keys() - banks.waiting if banks.torch_is_over is True else banks.waiting
        for size in (1, 2):
            for party in combinations(here, size):
                after = Banks(banks.waiting ^ set(party), not banks.torch_is_over)
                yield after, "".join(sorted(party)), max(self.pace[one] for one in party)

    def lower_bound(self, banks):
        return max((self.pace[one] for one in banks.waiting), default=0)
