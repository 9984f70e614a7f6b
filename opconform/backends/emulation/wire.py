"""What a worker and its guest say to each other. Both ends are this code, under two Pythons."""

import pickle
import socket
import struct
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

from opconform.backends.protocol import Call, Setup
from opconform.spec.dtypes import Array, Shape, dtype_name

# The news of a guest: first its process id, and then how it ended.
NEWS = struct.Struct("q")
# An array's dtype, shape and bytes; or the position of the same array, earlier in the list.
Packed = tuple[str, Shape, bytes] | int
# A call's inputs and cotangents, the number of its inputs, and its other fields.
PackedCall = tuple[list[Packed], int, dict[str, Any]]


@dataclass(frozen=True)
class Start:
    """All that a server needs to start a backend."""

    source: str
    setup: Setup
    specs: tuple[Path, ...]
    references: tuple[str, ...]


class Handle(NamedTuple):
    """Stands for a function that stays in the guest."""

    number: int


class Channel:
    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection
        # Not `makefile`, which is written in Python, and so is slow in a guest.
        self._reader = open(connection.fileno(), "rb", closefd=False)  # noqa: SIM115

    def send(self, message: object) -> None:
        self.socket.sendall(pickle.dumps(message, 5))

    def receive(self) -> Any:
        """Raises EOFError or UnpicklingError if the other end has gone."""
        return pickle.load(self._reader)


def packed(arrays: Sequence[Array]) -> list[Packed]:
    first: dict[int, int] = {}
    return [
        (dtype_name(x), x.shape, x.tobytes())
        if first.setdefault(id(x), position) == position
        else first[id(x)]
        for position, x in enumerate(arrays)
    ]


def packed_call(call: Call) -> PackedCall:
    others = {
        each.name: getattr(call, each.name) for each in fields(call) if each.name not in ("inputs", "dy")
    }
    return packed((*call.inputs, *call.dy)), len(call.inputs), others
