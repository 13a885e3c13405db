"""Calls a daemon's solvers."""

import os
import secrets
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeAlias

from puzzled import _arguments, _calls, _channel, _errors, _messages
from puzzled._arguments import Value
from puzzled._results import Analysis, Case, Hint, Level, Result, Verdict
from puzzled.v1 import solver_pb2 as pb
from puzzled.v1.plugin_pb2 import ReloadPluginsRequest
from puzzled.v1.plugin_pb2_grpc import PluginServiceStub
from puzzled.v1.solver_pb2_grpc import SolverServiceStub

Solver: TypeAlias = str | os.PathLike[str]
Values: TypeAlias = Value | Mapping[str, Value]
Range: TypeAlias = int | range

_BLOCK_SIZE = 256 << 10
_BEST_EFFORT_SECONDS = 10


def connect(
    address: str | None = None,
    *,
    credentials: Any = None,
    max_memory: int | None = None,
    threads: int | None = None,
) -> "Client":
    """A client of the daemon at `address`, "HOST:PORT" or "unix:PATH", or of a private one.

    For replicas, give one name that stands for them all, or IPv4 addresses with commas between.
    credentials: for TLS, from `grpc.ssl_channel_credentials`.
    max_memory, threads: the bytes and the threads for each search. A shared daemon may grant less.
    """
    return Client(address, credentials, pb.Limits(max_memory_bytes=max_memory, threads=threads))


class Client:
    """Thread-safe. Close it, or use it in a `with` statement.

    Each method takes a solver's name, or with a private daemon, the path of a .py or .so file.
    The puzzle's values follow: in their order, by name, or in a dict. Write `from_` for a name
    that Python or the method has taken. `timeout` is in seconds, for each search.
    """

    def __init__(self, address: str | None, credentials: Any, limits: pb.Limits) -> None:
        self._limits = limits
        self._lock = threading.Lock()
        self._is_closed = False
        self._daemons: dict[tuple[str, ...], Any] = {}
        if credentials is not None and address is None:
            raise ValueError("credentials need an address")
        self._channel = None if address is None else _channel.to(address, credentials)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Cancels the calls under way, and ends any private daemon."""
        with self._lock:
            self._is_closed = True
            while self._daemons:
                self._daemons.popitem()[1].close()
        if self._channel is not None:
            self._channel.close()

    def solve(
        self,
        solver: Solver,
        /,
        *values: Values,
        count: bool = False,
        best_effort: bool = False,
        timeout: float | None = None,
        **by_name: Value,
    ) -> Result:
        """Finds a shortest solution.

        count: counts the best solutions too.
        best_effort: at a limit, gives the best solution found. `timeout` then defaults to 10.
        """
        if not isinstance(count, bool):
            raise TypeError("count is True or False; for a parameter of that name, write count_")
        stub, fields = self._begin(solver, values, by_name, timeout, best_effort)
        request = pb.SolveRequest(**fields, count=count, best_effort=best_effort)
        path: list[pb.Step] = []
        with _calls.stream(lambda: stub.Solve(request)) as responses:
            for response in responses:
                path += response.path
        return _messages.result(response.result, path)

    def hint(
        self,
        solver: Solver,
        /,
        *values: Values,
        moves: str | Sequence[str] = (),
        best_only: bool = False,
        best_effort: bool = False,
        timeout: float | None = None,
        **by_name: Value,
    ) -> Hint:
        """Ranks the legal moves after a player's `moves`. An illegal one raises BadInput.

        best_only: gives one best move, and rates no other.
        """
        stub, fields = self._begin(solver, values, by_name, timeout, best_effort)
        fields.update(moves=_words(moves), best_only=best_only)
        if not best_effort:
            return _messages.hint(_calls.answer(stub.Hint, pb.HintRequest(**fields)))
        request = pb.StreamHintRequest(**fields, best_effort=True)
        with _calls.stream(lambda: stub.StreamHint(request)) as responses:
            *_, last = responses
        return _messages.hint(last.result)

    def verify(
        self,
        solver: Solver,
        /,
        *values: Values,
        moves: str | Sequence[str],
        timeout: float | None = None,
        **by_name: Value,
    ) -> Verdict:
        """Checks a player's moves, and holds them to par."""
        stub, fields = self._begin(solver, values, by_name, timeout)
        request = pb.VerifyRequest(**fields, moves=_words(moves))
        return _messages.verdict(_calls.answer(stub.Verify, request))

    def analyze(
        self, solver: Solver, /, *values: Values, timeout: float = 10, **by_name: Value
    ) -> Analysis:
        """Gives a level's par, its number of best solutions, and its dead ends."""
        stub, fields = self._begin(solver, values, by_name, timeout)
        return _messages.analysis(_calls.answer(stub.Analyze, pb.AnalyzeRequest(**fields)))

    def generate(
        self,
        solver: Solver,
        /,
        *values: Values,
        count: int = 1,
        steps: Range | None = None,
        cost: Range | None = None,
        unique: bool = False,
        seed: int | None = None,
        format: str = "",
        timeout: float = 10,
        **by_name: Value,
    ) -> list[Level]:
        """Makes `count` distinct levels with the given values, or raises TooFewLevels.

        steps, cost: those of a level's best solution.
        unique: each level has exactly one best solution.
        seed: the same seed gives the same levels.
        """
        if count < 1:
            raise _errors.BadInput("count: it must be at least 1", "count")
        stub, fields = self._begin(solver, values, by_name, timeout)
        request = pb.GenerateRequest(
            **fields,
            count=count,
            steps_range=_range("steps", steps),
            cost_range=_range("cost", cost),
            unique=unique,
            seed=secrets.randbits(64) if seed is None else seed,
            format=format,
            include_moves=True,
        )
        levels: list[Level] = []
        with _keeping(levels), _calls.stream(lambda: stub.Generate(request)) as responses:
            for response in responses:
                levels += map(_messages.level, response.levels)
            if len(levels) < count:
                why = "there are no more" if response.result.exhausted else "a limit was reached"
                raise _errors.TooFewLevels(f"{len(levels)} of {count} levels were found: {why}")
        return levels

    def replay(
        self,
        solver: Solver,
        cases: str | bytes | os.PathLike[str],
        /,
        *values: Mapping[str, Value],
        format: str = "",
        keep_going: bool = False,
        best_effort: bool = False,
        timeout: float | None = None,
        **by_name: Value,
    ) -> list[Case]:
        """Answers the cases of a file: a `Path`, or its content. The values hold for every case.

        format: one of the solver's judge formats; by default, the first.
        keep_going: a case that is bad or reaches a limit is returned, and raises nothing.
        """
        content = Path(cases).read_bytes() if isinstance(cases, os.PathLike) else cases
        data = content.encode() if isinstance(content, str) else content
        if not isinstance(data, bytes):
            raise TypeError("the cases are a Path, or a file's content as a str or bytes")
        stub, fields = self._begin(solver, values, by_name, timeout, best_effort)
        start = pb.ReplayStart(
            **fields, format=format, keep_going=keep_going, best_effort=best_effort, results=True
        )
        answered: list[Case] = []
        stream = _calls.stream(lambda: stub.Replay(_blocks(start, data)))
        with _keeping(answered), stream as responses:
            for response in responses:
                answered += map(_messages.case, response.results)
                if response.HasField("error"):
                    raise _messages.case_error(response.error)
            if not response.result.complete or response.result.input_bytes != len(data):
                raise _errors.Error("the replay was cut short")
        return answered

    def _begin(
        self,
        solver: Solver,
        values: Sequence[Values],
        by_name: Mapping[str, Value],
        timeout: float | None,
        best_effort: bool = False,
    ) -> tuple[Any, dict[str, Any]]:
        """The stub for a solver, and the fields that every request has."""
        name, channel = self._find(solver)
        stub = SolverServiceStub(channel)  # type: ignore[no-untyped-call]

        def describe() -> pb.Solver:
            request = pb.DescribeSolverRequest(solver=name)
            described: pb.Solver = _calls.answer(stub.DescribeSolver, request).solver
            return described

        limits = pb.Limits()
        limits.CopyFrom(self._limits)
        if timeout is None and best_effort:
            timeout = _BEST_EFFORT_SECONDS
        if timeout is not None:
            if timeout <= 0:
                raise _errors.BadInput("timeout: it must be above 0", "timeout")
            limits.timeout.FromNanoseconds(max(round(timeout * 1e9), 1))
        arguments = _arguments.named(values, by_name, describe)
        return stub, {"solver": name, "arguments": arguments, "limits": limits}

    def _find(self, solver: Solver) -> tuple[str, Any]:
        """The solver's name, and the channel to a daemon that has it."""
        given = os.fspath(solver)
        if "/" not in given and not given.endswith((".py", ".so")):
            return given, self._channel or self._private_channel()
        if self._channel is not None:
            raise _errors.BadInput(f"{given}: only a private daemon can be given a file")
        file = Path(given).absolute()
        name = file.stem.removesuffix(".puzzle")
        channel = self._private_channel(f"--plugin-file={file}", "--skip-example")
        # Or a call just after an edit would be answered by the rules before it.
        stub = PluginServiceStub(channel)  # type: ignore[no-untyped-call]
        for plugin in _calls.answer(stub.ReloadPlugins, ReloadPluginsRequest()).plugins:
            if plugin.error:
                raise _errors.PluginFailed(f"{given} was refused: {plugin.error}")
        return name, channel

    def _private_channel(self, *flags: str) -> Any:
        from puzzled._private_daemon import PrivateDaemon  # Only Linux has what it imports.

        with self._lock:
            if self._is_closed:
                raise ValueError("the client is closed")
            if flags not in self._daemons:
                self._daemons[flags] = PrivateDaemon(flags, _channel.OPTIONS)
            return self._daemons[flags].channel


@contextmanager
def _keeping(results: list[Any]) -> Iterator[None]:
    try:
        yield
    except _errors.Error as error:
        error.results = results
        raise


def _words(moves: str | Sequence[str]) -> list[str]:
    return moves.split() if isinstance(moves, str) else [str(move) for move in moves]


def _range(name: str, wanted: Range | None) -> pb.Range | None:
    if wanted is None:
        return None
    numbers = range(wanted, wanted + 1) if isinstance(wanted, int) else wanted
    if not isinstance(numbers, range) or not numbers or numbers.step != 1 or numbers.start < 0:
        raise _errors.BadInput(f"{name}: give a number from 0 up, or a range of those", name)
    return pb.Range(min=numbers[0], max=numbers[-1])


def _blocks(start: pb.ReplayStart, data: bytes) -> Iterator[pb.ReplayRequest]:
    yield pb.ReplayRequest(start=start)
    for begin in range(0, len(data), _BLOCK_SIZE):
        end = begin + _BLOCK_SIZE
        yield pb.ReplayRequest(input=data[begin:end])
