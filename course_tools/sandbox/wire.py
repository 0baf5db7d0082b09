"""Messages between the grader and a student's process: a length, then JSON. Never a pickle."""

import json
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

MOST_BYTES = 32 * 2**20


def send(connection: socket.socket, message: Any, on_wait: Callable[[], None] = lambda: None) -> None:
    body = json.dumps(message).encode()
    rest = memoryview(len(body).to_bytes(8) + body)
    while rest:
        with suppress(TimeoutError):
            rest = rest[connection.send(rest) :]
        if rest:
            on_wait()


def receive(connection: socket.socket, on_wait: Callable[[], None] = lambda: None) -> Any:
    """The next message. `on_wait` is called while it is incomplete, and may raise to give up."""
    size = int.from_bytes(_read(connection, 8, on_wait))
    if size > MOST_BYTES:
        raise OverflowError
    return json.loads(_read(connection, size, on_wait))


def _read(connection: socket.socket, size: int, on_wait: Callable[[], None]) -> bytearray:
    received = bytearray()
    while len(received) < size:
        with suppress(TimeoutError):
            part = connection.recv(min(size - len(received), 2**20))
            if not part:
                raise EOFError
            received += part
        if len(received) < size:
            on_wait()
    return received
