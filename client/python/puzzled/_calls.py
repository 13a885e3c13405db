"""One call to a daemon, which is tried again if it is refused or lost before it has answered.

gRPC's own retries are not used, because in version 1.51 they can leave a stream waiting for ever.
"""

import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import Any

import grpc

from puzzled import _messages

_PAUSES = [0.05, 0.2, 0.8]  # In seconds.


def answer(method: Any, request: Any) -> Any:
    """The one response of a method that does not stream."""
    (response,) = _responses(lambda: method.future(request), lambda call: [call.result()])
    return response


def stream(start: Callable[[], Any]) -> "closing[Generator[Any, None, None]]":
    """The responses of the call that `start` makes, for a `with` statement.

    The call is cancelled however the block ends, so that Ctrl-C stops the search.
    """
    return closing(_responses(start, iter))


def _responses(
    start: Callable[[], Any], read: Callable[[Any], Iterable[Any]]
) -> Generator[Any, None, None]:
    pauses = list(_PAUSES)
    while True:
        call = start()
        try:
            for response in read(call):
                pauses.clear()
                yield response
            return
        except grpc.RpcError as failure:
            if not pauses or failure.code() != grpc.StatusCode.UNAVAILABLE:
                raise _messages.error(failure) from None
        finally:
            call.cancel()
        time.sleep(pauses.pop(0))
