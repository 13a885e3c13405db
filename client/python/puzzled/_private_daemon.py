"""A daemon for one client alone. See common/private_daemon.h for what the two agree on."""

import fcntl
import os
import shutil
import signal
import socket
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import grpc

from puzzled._errors import Unavailable

_CLIENT_DESCRIPTOR = 3
_LIFELINE_DESCRIPTOR = 4
_SECONDS_TO_CONNECT = 30


def _program() -> str:
    """That of the installation which has this package, or else the one on PATH."""
    folder = Path(__file__).resolve().parent
    if folder.match("lib/puzzled/python/puzzled"):
        return str(folder.parents[3] / "bin/puzzled")
    if found := shutil.which("puzzled"):
        return found
    raise Unavailable("the program puzzled is not on PATH; install it, or give connect an address")


def _connected_pair(options: Sequence[tuple[str, Any]]) -> tuple[Any, socket.socket]:
    """A channel, and the far end of its connection.

    gRPC cannot be given a socket, so it connects to one in a private folder, which then goes.
    """
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, socket.socket(socket.AF_UNIX) as server:
        server.settimeout(_SECONDS_TO_CONNECT)
        server.bind(f"{folder}/socket")
        server.listen()
        never_idle = ("grpc.client_idle_timeout_ms", 2**31 - 1)
        channel = grpc.insecure_channel(f"unix:{folder}/socket", [*options, never_idle])
        ready = grpc.channel_ready_future(channel)
        try:
            return channel, server.accept()[0]
        finally:
            ready.cancel()


class PrivateDaemon:
    """It ends when it is closed, or with this process, however that ends."""

    def __init__(self, flags: Sequence[str], options: Sequence[tuple[str, Any]]) -> None:
        program = _program()
        self.channel, far_end = _connected_pair(options)
        lifeline, writing_end = os.pipe()
        self._lifeline = os.fdopen(writing_end, "wb")
        with far_end, os.fdopen(lifeline, "rb"):
            self._process = _spawn([program, "--private", *flags], far_end.fileno(), lifeline)

    def close(self) -> None:
        self.channel.close()
        os.kill(self._process, signal.SIGTERM)
        os.waitpid(self._process, 0)
        self._lifeline.close()


def _spawn(command: list[str], connection: int, lifeline: int) -> int:
    """It has a process group of its own, so that Ctrl-C ends a call and not the daemon."""
    first_free = _LIFELINE_DESCRIPTOR + 1
    copies = [fcntl.fcntl(one, fcntl.F_DUPFD_CLOEXEC, first_free) for one in (connection, lifeline)]
    actions: list[Any] = [
        (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        (os.POSIX_SPAWN_DUP2, copies[0], _CLIENT_DESCRIPTOR),
        (os.POSIX_SPAWN_DUP2, copies[1], _LIFELINE_DESCRIPTOR),
    ]
    try:
        return os.posix_spawn(command[0], command, os.environ, file_actions=actions, setpgroup=0)
    finally:
        for copy in copies:
            os.close(copy)
