"""Permutes a str, and watches its gap."""

import puzzled


@puzzled.plugin(reversible=True, permutes=["0"])
class Tiles:
    """Slide the tiles of a board that is three wide"""

    example = "123045"
    board: str

    def prepare(self):
        if self.board.count("0") != 1 or len(self.board) % 3:
            raise ValueError("board: it has rows of three, and one 0")

    def start(self):
        return self.board

    def goal(self):
        return "".join(sorted(self.board.replace("0", ""))) + "0"

    def moves(self, board):
        gap = board.index("0")
        for name, place in (("u", gap - 3), ("d", gap + 3), ("l", gap - 1), ("r", gap + 1)):
            if 0 <= place < len(board) and (place % 3 == gap % 3 or place // 3 == gap // 3):
                after = list(board)
                after[gap], after[place] = after[place], after[gap]
                yield "".join(after), name
