"""A model as short runs of nodes, each with the reference's value of every tensor that it touches."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from opconform.modes.model.evaluating import Reference
from opconform.modes.model.pieces import Piece, Step
from opconform.modes.model.survey import Survey
from opconform.modes.model.tracing import trace
from opconform.spec.dtypes import Array

# Of a block's results. One large layer may pass it.
MOST_BYTES = 32 << 20
# Of cutting through integers, beside floats. Converters take quantised ops only with the floats around them.
INTEGER_COST = 10


@dataclass(frozen=True)
class Block:
    # It has no step without a spec.
    steps: tuple[Step, ...]
    arrays: dict[str, Array]
    survey: Survey

    def piece(self, steps: Sequence[Step], exposed: bool = False) -> Piece:
        """Its outputs are what other steps take. If `exposed`, they are those of each of its units."""
        steps = sorted(steps, key=lambda step: step.position)
        made = {name for step in steps for name in step.outputs}
        feeds = {name: self.arrays[name] for step in steps for name in step.inputs if name not in made}
        constants = {name: feeds.pop(name) for name in list(feeds) if name in self.survey.static}
        parts = self.survey.units(steps) if exposed else [tuple(steps)]
        return Piece(
            tuple(steps), tuple(name for part in parts for name in self._leaving(part)), feeds, constants
        )

    def _leaving(self, steps: Sequence[Step]) -> list[str]:
        users = Counter(name for step in steps for name in step.inputs)
        made = (name for step in steps for name in step.outputs if name in self.arrays)
        return [name for name in made if self.survey.users[name] > users[name]]

    def followed_by(self, other: "Block") -> "Block":
        return Block((*self.steps, *other.steps), self.arrays | other.arrays, self.survey)


def blocks(reference: Reference, whole: Piece, survey: Survey, most_steps: int) -> Iterator[Block]:
    ends, steps, arrays = set(_ends(whole, survey, most_steps)), list[Step](), dict[str, Array]()
    for step, inputs, outputs, _ in trace(reference, whole, survey.stand_ins):
        if step.position not in survey.unchecked:
            steps.append(step)
            arrays.update({name: x.array for name, x in (inputs | outputs).items()})
        if step.position in ends and steps:
            yield Block(tuple(steps), arrays, survey)
            steps, arrays = [], {}
    if steps:
        yield Block(tuple(steps), arrays, survey)


def _ends(whole: Piece, survey: Survey, most_steps: int) -> Iterator[int]:
    """A block ends in its second half, where the fewest tensors cross. That is seldom in a fused group."""
    last_user = {name: step.position for step in whole.steps for name in step.inputs}
    changes = [0] * len(whole.steps)
    for step in whole.steps:
        for name in step.outputs:
            if name in last_user and name not in survey.static:
                cost = INTEGER_COST if name in survey.integral else 1
                changes[step.position] += cost
                changes[last_user[name]] -= cost
    crossing, start = list(accumulate(changes)), 0
    while True:
        candidates, size = [], 0
        for step in whole.steps[start:]:
            size += survey.size.get(step.position, 0)
            if not survey.static.issuperset(step.outputs):
                candidates.append(step.position)
            if candidates and (len(candidates) >= most_steps or size > MOST_BYTES):
                break
        else:
            return
        end = min(reversed(candidates[len(candidates) // 2 :]), key=crossing.__getitem__)
        yield end
        start = end + 1
