"""Tests the installed package, from a folder outside the checkout. puzzled must be on PATH."""

import os
import random
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import puzzled

PUZZLES = Path(__file__).parent / "puzzles"
HARD_BOARD = "14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13"

sys.path.append(str(PUZZLES))


def descendants(process):
    children = [
        int(child)
        for task in Path(f"/proc/{process}/task").glob("*/children")
        for child in task.read_text().split()
    ]
    return children + [one for child in children for one in descendants(child)]


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def freeze(child):
    child.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, child.pid, os.WSTOPPED)  # Until then, its threads may still answer.


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class ClientTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.client = cls.enterClassContext(puzzled.connect())

    def test_solve(self):
        result = self.client.solve("catch-that-cow", 5, 17, count=True)
        self.assertEqual((result.outcome, result.steps, result.solutions), ("solved", 4, 2))
        self.assertEqual((result.states[0], result.states[-1], len(result.moves)), ("5", "17", 4))
        self.assertEqual(self.client.solve("prime-path", from_=1033, to=8179).steps, 6)
        self.assertEqual(self.client.solve("prime-path", {"from": 1033}, to=1033).moves, [])
        swapped = self.client.solve("sliding-tiles", [[2, 1, 3], [4, 5, 0]])
        self.assertEqual((swapped.outcome, swapped.moves), ("unsolvable", None))

    def test_a_limit_is_an_outcome(self):
        result = self.client.solve("sliding-tiles", HARD_BOARD, best_effort=True, timeout=2)
        self.assertEqual((result.outcome, result.limit), ("limit", "time"))
        self.assertLess(result.lower_bound, result.best.steps)
        moves = result.best.moves
        verdict = self.client.verify("sliding-tiles", HARD_BOARD, moves=moves, timeout=1)
        self.assertEqual((verdict.verdict, verdict.par.limit), ("solved", "time"))

    def test_a_game(self):
        levels = self.client.generate("sliding-tiles", steps=range(8, 13), count=3, seed=1)
        self.assertEqual(levels, self.client.generate("sliding-tiles", steps=range(8, 13), count=3,
                                                      seed=1))
        for level in levels:
            moves = []
            while self.client.verify("sliding-tiles", level.arguments, moves=moves).remaining.steps:
                hint = self.client.hint("sliding-tiles", level.arguments, moves=moves)
                moves.append(hint.moves[0].move)
            self.assertEqual((len(moves), len(level.moves)), (level.steps, level.steps))
            self.assertEqual(self.client.analyze("sliding-tiles", level.arguments).states, 181440)

    def test_wrong_moves(self):
        verdict = self.client.verify("catch-that-cow", 5, 17, moves="+1 jump")
        self.assertEqual((verdict.verdict, verdict.illegal.number), ("illegal", 2))
        self.assertEqual(self.client.verify("catch-that-cow", 5, 6, moves="-1").first_wasted, 1)
        with self.assertRaisesRegex(puzzled.BadInput, "'jump', is not legal"):
            self.client.hint("catch-that-cow", 5, 17, moves=["jump"], best_effort=True)

    def test_replay(self):
        cases = self.client.replay("catch-that-cow", "5 17\n" * 100_000)
        self.assertEqual((len(cases), cases[-1].line, cases[-1].steps), (100_000, 100_000, 4))
        with tempfile.NamedTemporaryFile() as file:
            path = Path(file.name)
            path.write_text("1033 8179\n1034 8179\n1373 8017\n", encoding="utf-16")
            cases = self.client.replay("prime-path", path, format="lines", keep_going=True)
            self.assertEqual([case.outcome for case in cases], ["solved", "bad", "solved"])
            with self.assertRaises(puzzled.BadInput) as raised:
                self.client.replay("prime-path", path, format="lines")
        self.assertEqual((raised.exception.line, raised.exception.results), (2, cases[:1]))

    def test_errors_name_the_parameter(self):
        for values, parameter in [({"from": 1034}, "from"), ({"from": 1.5}, "from"), ({}, "from")]:
            with self.assertRaises(puzzled.BadInput) as raised:
                self.client.solve("prime-path", values, to=8179)
            self.assertEqual(raised.exception.parameter, parameter)
        with self.assertRaisesRegex(puzzled.BadInput, "blocked: each item"):
            self.client.solve("knight-moves", "a1", "h8", blocked=["b3 c2"])
        with self.assertRaisesRegex(puzzled.UnknownSolver, "did you mean hanoi"):
            self.client.solve("hanio")
        with self.assertRaises(puzzled.TooFewLevels) as raised:
            self.client.generate("catch-that-cow", 5, 17, count=2)
        self.assertEqual([level.steps for level in raised.exception.results], [4])

    def test_a_file_is_a_solver(self):
        result = self.client.solve(PUZZLES / "bridge.py", [1, 2, 5, 10])
        self.assertEqual((result.steps, result.cost), (5, 17))

    def test_an_edit_counts_from_the_next_call(self):
        file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "tiles.py"
        rules = (PUZZLES / "tiles.py").read_text()
        for name in ("r", "right"):
            file.write_text(rules.replace('"r"', repr(name)))
            self.assertEqual(self.client.solve(file, "123405").moves, [name])
        file.write_text("def")
        with self.assertRaisesRegex(puzzled.PluginFailed, "line 1: SyntaxError"):
            self.client.solve(file, "123405")


class DaemonTest(unittest.TestCase):
    def test_a_running_daemon(self):
        address = f"unix:{self.enterContext(tempfile.TemporaryDirectory())}/socket"
        with puzzled.connect(address) as client, self.assertRaises(puzzled.Unavailable):
            client.solve("hanoi", discs=5)
        daemon = self.enterContext(
            subprocess.Popen(["puzzled", "--listen", address], stderr=subprocess.PIPE, text=True)
        )
        self.addCleanup(daemon.kill)
        next(line for line in daemon.stderr if "listening" in line)
        with puzzled.connect(address, max_memory=1) as client:
            self.assertEqual(client.solve("hanoi", discs=12).limit, "memory")

    def test_a_frozen_replica_is_left_and_the_last_one_given_up(self):
        daemons = []
        addresses = []
        for _ in range(2):
            command = ["puzzled", "--listen", "127.0.0.1:0"]
            daemon = self.enterContext(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
            self.addCleanup(daemon.kill)
            line = next(line for line in daemon.stderr if "event=listening" in line)
            daemons.append(daemon)
            addresses.append(line.split("address=")[1].split()[0])
        with puzzled.connect(",".join(addresses)) as client:
            self.assertEqual([client.solve("hanoi", discs=3).steps for _ in range(4)], [5] * 4)
            freeze(daemons[0])
            self.assertEqual([client.solve("hanoi", discs=3).steps for _ in range(4)], [5] * 4)
            freeze(daemons[1])
            with self.assertRaises(puzzled.Unavailable):
                client.solve("hanoi", discs=3)
        with self.assertRaisesRegex(ValueError, "give an IPv4 address"):
            puzzled.connect("one:7117,two:7117")

    def test_an_empty_item_is_not_lost(self):
        with puzzled.connect() as client, self.assertRaisesRegex(puzzled.BadInput, "is empty"):
            client.solve("water-sort", ["RGRG", "GRG", "R", ""])

    def test_ctrl_c_cancels_the_search_and_a_kill_leaves_no_daemon(self):
        program = """
import puzzled
client = puzzled.connect(threads=1)
try:
    client.solve("hanoi", 1)
    print("ready", flush=True)
    client.solve("twisty", scramble="R U F D L B R' U2 F' D2 L' B2 R2 U' F2 D' L2 B' R U F D")
except KeyboardInterrupt:
    print(client.solve("hanoi", 5).steps, flush=True)
    input()
"""
        caller = self.enterContext(
            subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE,
                             stdout=subprocess.PIPE, text=True, process_group=0)
        )
        self.addCleanup(caller.kill)
        self.assertEqual(caller.stdout.readline(), "ready\n")
        family = descendants(caller.pid)
        commands = {one: Path(f"/proc/{one}/cmdline").read_bytes() for one in family}
        (worker,) = [one for one in family if b"twisty" in commands[one]]

        def is_searching():
            return is_running(worker) and ") R " in Path(f"/proc/{worker}/stat").read_text()

        eventually(is_searching)
        os.killpg(caller.pid, signal.SIGINT)
        self.assertEqual(caller.stdout.readline(), "13\n")
        eventually(lambda: not is_searching())
        caller.kill()
        eventually(lambda: not any(map(is_running, family)))


class RulesTest(unittest.TestCase):
    def test_rules_run_without_a_daemon(self):
        from water import Water

        rules = Water("AAA,A")
        self.assertEqual(list(rules.moves(rules.start()))[0], (("", "AAAA"), "1>2"))
        rules.randomize(puzzled.Dice(random.Random(1).randint))
        self.assertEqual(rules.tubes.count("A"), 4)
        with self.assertRaisesRegex(ValueError, "too full"):
            Water(tubes="AAA", depth=2)
        with self.assertRaisesRegex(ValueError, "depth: 1 is not from 2 to 9"):
            Water("A", 1)
        with self.assertRaisesRegex(TypeError, "tubes is required"):
            Water()

    def test_rules_import_no_grpc(self):
        program = "import sys, water; sys.exit('grpc' in sys.modules)"
        subprocess.run([sys.executable, "-Bc", program], cwd=PUZZLES, check=True)


if __name__ == "__main__":
    unittest.main()
