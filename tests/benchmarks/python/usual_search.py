"""Counts the stacks of nine pancakes as people usually would. Prints that, and its peak KiB."""

import resource
from collections import deque

from pancakes import Pancakes


def count_states(rules):
    distances = {rules.start(): 0}
    queue = deque(distances)
    while queue:
        state = queue.popleft()
        for following, _ in rules.moves(state):
            if following not in distances:
                distances[following] = distances[state] + 1
                queue.append(following)
    return len(distances)


print(count_states(Pancakes(list(range(1, 10)))), end=" ")
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
