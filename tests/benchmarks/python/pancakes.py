import puzzled


@puzzled.plugin
class Pancakes:
    """Sort a stack by turning its top over"""

    example = '"3 1 4 2"'
    stack: list[int]

    def start(self):
        return tuple(self.stack)

    def goal(self):
        return tuple(sorted(self.stack))

    def moves(self, stack):
        for count in range(2, len(stack) + 1):
            yield stack[:count][::-1] + stack[count:], count
