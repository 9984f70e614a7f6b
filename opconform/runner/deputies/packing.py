"""Pickles between two processes that each hold the same plan. What both have travels as a reference."""

import copyreg
import io
import pickle
from collections.abc import Sequence
from typing import Any

from opconform.known import FaultRule
from opconform.plan import Plan
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec


class Packer:
    """Specs hold compiled code, which cannot be pickled, and a rule is known by its identity."""

    def __init__(self, library: SpecLibrary, plan: Plan | None = None) -> None:
        """With no plan, it is for sending one."""
        self._library = library
        self._held = [library, *([plan, *plan.book.rules] if plan else [])]
        self._positions = {id(each): position for position, each in enumerate(self._held)}

    def pack(self, message: object, rules: Sequence[FaultRule] = ()) -> bytes:
        """`rules` are further ones that the other side has, in the same order."""
        lent = {id(rule): position for position, rule in enumerate(rules, len(self._held))}

        def by_position(value: object) -> Any:
            position = self._positions.get(id(value), lent.get(id(value)))
            return value.__reduce_ex__(pickle.HIGHEST_PROTOCOL) if position is None else (_held, (position,))

        def by_name(spec: Spec) -> Any:
            assert spec is self._library[spec.op]
            return _held, (spec.op,)

        pickler = pickle.Pickler(file := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
        ours = {**dict.fromkeys((SpecLibrary, Plan, FaultRule), by_position), Spec: by_name}
        pickler.dispatch_table = {**copyreg.dispatch_table, **ours}
        pickler.dump(message)
        return file.getvalue()

    def unpack(self, data: bytes, rules: Sequence[FaultRule] = ()) -> Any:
        held, library = [*self._held, *rules], self._library

        def look_up(key: int | str) -> object:
            return held[key] if isinstance(key, int) else library[key]

        return _Unpickler(data, look_up).load()


def _held(key: int | str) -> object:
    """Its name stands in a pickle for the receiver's look-up."""
    raise pickle.UnpicklingError("only a Packer can read this")


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, look_up: object) -> None:
        super().__init__(io.BytesIO(data))
        self._look_up = look_up

    def find_class(self, module: str, name: str) -> Any:
        is_ours = (module, name) == (__name__, _held.__name__)
        return self._look_up if is_ours else super().find_class(module, name)
