"""Turns the daemon's messages into results and errors."""

from decimal import Decimal
from typing import Any

import grpc

from puzzled import _details_pb2 as details
from puzzled import _errors as errors
from puzzled import _results as results
from puzzled.v1 import solver_pb2 as pb

_ERRORS: dict[Any, type[errors.Error]] = {
    grpc.StatusCode.INVALID_ARGUMENT: errors.BadInput,
    grpc.StatusCode.NOT_FOUND: errors.UnknownSolver,
    grpc.StatusCode.UNIMPLEMENTED: errors.NotOffered,
    grpc.StatusCode.RESOURCE_EXHAUSTED: errors.LimitReached,
    grpc.StatusCode.INTERNAL: errors.PluginFailed,
    grpc.StatusCode.UNAVAILABLE: errors.Unavailable,
}


def error(failure: Any) -> errors.Error:
    """Of a call that has failed."""
    trailers = dict(failure.trailing_metadata() or ())
    status = details.Status.FromString(trailers.get("grpc-status-details-bin", b""))
    known: dict[str, str] = {}
    for detail in status.details:
        if detail.TypeName() == "google.rpc.ErrorInfo":
            known.update(details.ErrorInfo.FromString(detail.value).metadata)
    line = int(known["line"]) if "line" in known else None
    kind = _ERRORS.get(failure.code(), errors.Error)
    return kind(failure.details(), known.get("parameter"), line)


def case_error(message: pb.CaseError) -> errors.Error:
    """Of a case that has ended a replay."""
    kind: type[errors.Error] = errors.PluginFailed if message.fatal else errors.BadInput
    if message.limit:
        kind = errors.LimitReached
    return kind(f"line {message.line}: {message.message}", line=message.line)


def _word(enum: Any, value: int) -> Any:
    """Such as "solved" for OUTCOME_SOLVED, or None if it is unspecified."""
    return enum.Name(value).partition("_")[2].lower() if value else None


def _optional(message: Any, name: str) -> Any:
    return getattr(message, name) if message.HasField(name) else None


def _count(digits: str) -> int | None:
    # int refuses a str of thousands of digits.
    return int(Decimal(digits)) if digits else None


def _best(owner: Any) -> results.Solution | None:
    if not owner.HasField("best"):
        return None
    moves = [step.move for step in owner.best.path[1:]]
    return results.Solution(owner.best.steps, _optional(owner.best, "cost"), moves)


def _distance(message: pb.Distance) -> results.Distance:
    return results.Distance(
        steps=_optional(message, "steps"),
        cost=_optional(message, "cost"),
        dead_end=message.dead_end,
        limit=_word(pb.Limit, message.limit),
        lower_bound=message.lower_bound if message.HasField("limit") else None,
    )


def _optional_distance(owner: Any, name: str) -> results.Distance | None:
    return _distance(getattr(owner, name)) if owner.HasField(name) else None


def result(message: pb.SolveResult, path: list[pb.Step]) -> results.Result:
    has_path = message.outcome == pb.OUTCOME_SOLVED and not message.path_omitted
    return results.Result(
        outcome=_word(pb.Outcome, message.outcome),
        steps=_optional(message, "steps"),
        cost=_optional(message, "cost"),
        moves=[step.move for step in path[1:]] if has_path else None,
        states=[step.state for step in path] if has_path else None,
        solutions=_count(message.solutions),
        limit=_word(pb.Limit, message.limit or message.solutions_limit),
        lower_bound=message.lower_bound if message.outcome == pb.OUTCOME_LIMIT else None,
        best=_best(message),
    )


def hint(message: pb.HintResponse) -> results.Hint:
    if message.HasField("illegal"):
        illegal = message.illegal
        raise errors.BadInput(
            f"moves: move {illegal.number}, {illegal.move!r}, is not legal at {illegal.state}; "
            f"choose from: {', '.join(illegal.legal)}",
            parameter="moves",
        )
    moves = [
        results.LegalMove(move.move, _optional(move, "cost"), move.state, _distance(move.remaining))
        for move in message.moves
    ]
    return results.Hint(message.state, _distance(message.remaining), moves, _best(message))


def verdict(message: pb.VerifyResponse) -> results.Verdict:
    illegal = None
    if message.HasField("illegal"):
        move = message.illegal
        illegal = results.IllegalMove(move.number, move.move, move.state, list(move.legal))
    return results.Verdict(
        verdict=_word(pb.Verdict, message.verdict),
        played=illegal.number - 1 if illegal else message.played,
        cost=_optional(message, "cost"),
        state=illegal.state if illegal else message.state,
        remaining=_optional_distance(message, "remaining"),
        par=_optional_distance(message, "par"),
        first_wasted=message.first_wasted or None,
        illegal=illegal,
    )


def analysis(message: pb.AnalyzeResponse) -> results.Analysis:
    return results.Analysis(
        par=_distance(message.par),
        solutions=_count(message.solutions),
        first_moves=_optional(message, "first_moves"),
        best_first_moves=_optional(message, "best_first_moves"),
        states=_optional(message, "states"),
        dead_ends=_optional(message, "dead_ends"),
        farthest=message.farthest.state if message.HasField("farthest") else None,
        farthest_remaining=_optional_distance(message.farthest, "remaining"),
        up_to_symmetry=message.up_to_symmetry,
        limit=_word(pb.Limit, message.limit),
    )


def level(message: pb.Level) -> results.Level:
    return results.Level(
        arguments=dict(sorted(message.arguments.items())),
        text=message.text,
        steps=message.steps,
        cost=_optional(message, "cost"),
        moves=list(message.moves) if len(message.moves) == message.steps else None,
    )


def case(message: pb.CaseResult) -> results.Case:
    has_path = message.outcome == pb.OUTCOME_SOLVED and not message.path_omitted
    return results.Case(
        line=message.line,
        title=message.title,
        outcome=_word(pb.Outcome, message.outcome) or "bad",
        steps=_optional(message, "steps"),
        cost=_optional(message, "cost"),
        moves=list(message.moves) if has_path else None,
        limit=_word(pb.Limit, message.error.limit),
        lower_bound=message.lower_bound if message.outcome == pb.OUTCOME_LIMIT else None,
        best=_best(message),
        error=message.error.message or None,
    )
