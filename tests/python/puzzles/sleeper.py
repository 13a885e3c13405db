"""Takes time without using a core, so that one machine can stand for many."""

import time
from typing import Annotated

import puzzled


@puzzled.plugin
class Sleeper:
    """Count down from the last digit of a number"""

    example = "1 0"
    number: Annotated[int, puzzled.Bounds(0, 10**12)]
    milliseconds: Annotated[int, puzzled.Bounds(0, 1000)] = 5

    def start(self):
        return self.number % 10

    def is_goal(self, left):
        if left == 0:
            time.sleep(self.milliseconds / 1000)
        return left == 0

    def moves(self, left):
        if left > 0:
            yield left - 1, "down"

    def randomize(self, dice):
        self.number = dice.between(0, 10**12)
