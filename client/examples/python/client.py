"""Calls puzzled from Python, on a solver's example with any NAME=VALUE changed.

    protoc -I PREFIX/share/puzzled/proto --python_out=. --pyi_out=. --grpc_out=. \\
        --plugin=protoc-gen-grpc=/usr/bin/grpc_python_plugin puzzled/v1/solver.proto
    PYTHONPATH=. python3 client.py 127.0.0.1:7117 prime-path
"""

import sys
from collections.abc import Mapping

import grpc
from puzzled.v1 import solver_pb2 as pb
from puzzled.v1.solver_pb2_grpc import SolverServiceStub

Arguments = Mapping[str, str]


def solve(stub: SolverServiceStub, solver: str, arguments: Arguments) -> None:
    request = pb.SolveRequest(solver=solver, arguments=arguments)
    request.limits.timeout.FromSeconds(10)
    states: list[str] = []
    for response in stub.Solve(request):
        if response.HasField("progress"):
            print("progress: at least", response.progress.lower_bound, "steps")
        states += (step.state for step in response.path)
    if response.result.outcome == pb.OUTCOME_SOLVED:
        print("solve:", response.result.steps, "steps:", *states)
    else:
        print("solve:", pb.Outcome.Name(response.result.outcome))


def hint(stub: SolverServiceStub, solver: str, arguments: Arguments) -> None:
    response = stub.Hint(pb.HintRequest(solver=solver, arguments=arguments, moves=[]))
    for best in response.moves[:1]:
        print("hint:", best.move)


def replay(stub: SolverServiceStub, solver: str, file: bytes) -> None:
    start = pb.ReplayStart(solver=solver, format="lines")
    requests = [pb.ReplayRequest(start=start), pb.ReplayRequest(input=file)]
    responses = list(stub.Replay(iter(requests)))
    last = responses[-1]
    if not last.result.complete or last.result.input_bytes != len(file):
        sys.exit(f"the replay stopped short: {last.error.message}")
    print("replay:", b"".join(response.output for response in responses).decode(), end="")


def main(address: str, solver: str, *changes: str) -> None:
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        stub = SolverServiceStub(channel)
        try:
            example = stub.DescribeSolver(pb.DescribeSolverRequest(solver=solver)).solver.example
            arguments = dict(example) | dict(change.split("=", 1) for change in changes)
            solve(stub, solver, arguments)
            hint(stub, solver, arguments)
            line = " ".join(f'{name}="{value}"' for name, value in arguments.items())
            replay(stub, solver, line.encode())
        except grpc.RpcError as error:
            sys.exit(f"error: {error.code().name}: {error.details()}")


if __name__ == "__main__":
    main(*sys.argv[1:])
