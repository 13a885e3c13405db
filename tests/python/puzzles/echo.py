"""Walks along a row of random states, each of which must come back as it was given."""

import random

import puzzled

LEAVES = [None, 0, 1, 2, 127, 128, 255, -1, 2**63 - 1, -(2**63), 2**63, -(2**200), 2**200 + 1]
LEAVES += ["", "a", " ", "\x7f", "\n", "é", "ab", "♞" * 300, b"", b"a", b"\0\xff"]


def any_state(chance, depth):
    kind = chance.choice([None, None, tuple, frozenset]) if depth else None
    if kind is None:
        return chance.choice(LEAVES)
    return kind(any_state(chance, depth - 1) for _ in range(chance.choice([0, 1, 2, 15, 16, 20])))


@puzzled.plugin
class Echo:
    seed: int = 1

    def prepare(self):
        chance = random.Random(self.seed)
        self.row = list(dict.fromkeys([*LEAVES, *(any_state(chance, 3) for _ in range(500))]))[:150]
        self.places = {state: place for place, state in enumerate(self.row)}

    def start(self):
        return self.row[0]

    def goal(self):
        return self.row[-1]

    def moves(self, state):
        place = self.places[state]
        yield self.row[min(place + 1, len(self.row) - 1)], "on"
        if isinstance(state, frozenset):
            yield frozenset(sorted(state, key=repr)), "stay"
