"""Faults that are planted in what the runtime is given, while the reference keeps the true model."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import onnx

from opconform.modes.model.pieces import Piece, Step
from opconform.modes.model.runtime import Answer, Runtime
from opconform.modes.model.tasks import Failure

WEIGHT, SCALE, EPSILON = "weight", "scale", "epsilon"
# What each is multiplied by. An epsilon becomes the next that is in common use: 1e-12, 1e-5, 1e-3.
FACTORS = {WEIGHT: 1.001, SCALE: 1.02}
LARGEST_EPSILON = 1e-4
QUANTISERS = ("QuantizeLinear", "DequantizeLinear")


class Plant(NamedTuple):
    kind: str
    position: int
    # The input of the node that is changed. None for the attribute `epsilon`.
    constant: str | None
    factor: float


def sites(whole: Piece) -> Iterator[Plant]:
    """Every float weight, quantisation scale and epsilon, at each node that takes it."""
    for step in whole.steps:
        for attribute in step.proto.attribute:
            if attribute.name == EPSILON:
                yield Plant(EPSILON, step.position, None, _wrong_epsilon(attribute.f))
        for name in filter(whole.constants.__contains__, step.inputs):
            array = whole.constants[name]
            if array.dtype != np.float32 or not array.any():
                continue
            if step.proto.op_type in QUANTISERS or name.endswith("_scale"):
                yield Plant(SCALE, step.position, name, FACTORS[SCALE])
            elif array.size > 1:
                yield Plant(WEIGHT, step.position, name, FACTORS[WEIGHT])
            elif step.proto.op_type == "Add" and 0 < array.item() < LARGEST_EPSILON:
                yield Plant(EPSILON, step.position, name, _wrong_epsilon(array.item()))


def _wrong_epsilon(epsilon: float) -> float:
    return (1e-5 if epsilon < 1e-6 else 1e-3) / epsilon


@dataclass(frozen=True)
class Faulty(Runtime):
    plant: Plant | None = None

    def run(self, piece: Piece, more: Sequence[str] = ()) -> Answer | Failure:
        plant = self.plant
        if plant is None or all(step.position != plant.position for step in piece.steps):
            return super().run(piece, more)
        steps = tuple(
            _planted(step, plant) if step.position == plant.position else step for step in piece.steps
        )
        wrong = {}
        if plant.constant:
            right = piece.constants[plant.constant]
            wrong[f"{plant.constant} planted"] = np.asarray(right * np.float32(plant.factor))
        # Without a path the model is built from these steps, and not read from its file.
        reference = replace(self.reference, model=replace(self.reference.model, path=None))
        constants = ChainMap(wrong, piece.constants)  # type: ignore[arg-type]
        return replace(self, reference=reference, plant=None).run(
            replace(piece, steps=steps, constants=constants), more
        )


def _planted(step: Step, plant: Plant) -> Step:
    node = onnx.NodeProto()
    node.CopyFrom(step.proto)
    node.input[:] = [f"{name} planted" if name == plant.constant else name for name in node.input]
    for attribute in node.attribute:
        if attribute.name == EPSILON and not plant.constant:
            attribute.f *= plant.factor
    return step._replace(proto=node, inputs=tuple(filter(None, node.input)))
