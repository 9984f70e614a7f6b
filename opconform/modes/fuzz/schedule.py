"""Which cells a fuzzing run visits next, and with which cases. Nothing here depends on the time."""

import heapq
import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from opconform.cases.chooser import WALK
from opconform.plan import Batch
from opconform.results.model import Place

# In a round. More would keep the workers busier, and leave more to shrink when the time is up.
VISITS_PER_JOB = 8
# Changing backend costs every job a start, so a backend's turns double in length up to this.
MOST_ROUNDS_PER_TURN = 32
# After a new finding, a cell is visited this many times as often as the others. Each visit cools it.
HOT = 16.0
COOLING = 0.9


@dataclass(order=True)
class _ScheduledCell:
    # In laps of the cells that are not hot. The lowest goes next.
    due: float
    # So that a short run gets a sample of the ops, and not the first of the alphabet.
    rank: float
    batches: list[Batch] = field(compare=False, default_factory=list)
    visits: int = field(compare=False, default=0)
    heat: float = field(compare=False, default=0)


class Schedule:
    def __init__(self, batches: Iterable[Batch], seed: int, jobs: int) -> None:
        """`batches` are those of a run. A visit repeats a cell's batches beyond the walk, on a fresh seed."""
        self._seed, self._jobs = seed, jobs
        self._cells: dict[Place, _ScheduledCell] = {}
        chance = random.Random(seed)
        for batch in batches:
            self._cells.setdefault(batch.place, _ScheduledCell(0, chance.random())).batches.append(batch)
        self._turns, self._visits = Counter[str](), Counter[str]()
        self._backend, self._rounds_left = "", 0

    def next_round(self) -> list[Batch]:
        """All on one backend. Empty once no cell is left."""
        if not self._cells:
            return []
        if not (self._rounds_left and self._of(self._backend)):
            _, _, self._backend = min((c.due, self._turns[p[0]], p[0]) for p, c in self._cells.items())
            self._rounds_left = min(2 ** min(self._turns[self._backend], 30), MOST_ROUNDS_PER_TURN)
            self._turns[self._backend] += 1
        self._rounds_left -= 1
        backend, waiting, batches = self._backend, sorted(self._of(self._backend)), []
        # A crash or a hang costs every batch that meets it until its round ends, so rounds start small.
        visits = min(max(len(waiting), self._visits[backend]), VISITS_PER_JOB * self._jobs)
        self._visits[backend] += visits
        for _ in range(visits):
            cell = heapq.heappop(waiting)
            batches += self._visit(cell)
            heapq.heappush(waiting, cell)
        return batches

    def favour(self, places: Iterable[Place]) -> None:
        for place in self._cells.keys() & set(places):
            self._cells[place].due, self._cells[place].heat = min(self._of(place[0])).due, HOT - 1

    def retire(self, places: Iterable[Place]) -> None:
        for place in places:
            self._cells.pop(place, None)

    def _of(self, backend: str) -> list[_ScheduledCell]:
        return [cell for place, cell in self._cells.items() if place[0] == backend]

    def _visit(self, cell: _ScheduledCell) -> list[Batch]:
        seed = random.Random(f"{self._seed} {cell.visits}").getrandbits(32)
        cell.visits += 1
        cell.due += 1 / (1 + cell.heat)
        cell.heat *= COOLING
        beyond_walk = [
            replace(batch, seed=seed, indices=range(WALK + batch.indices.start, WALK + batch.indices.stop))
            for batch in cell.batches
        ]
        # Few random cases are large, so the first visit has the systematic ones of the further series too.
        first = [b for b in cell.batches if b.further and b.indices.start == 0] if cell.visits == 1 else []
        return [*beyond_walk, *(replace(batch, seed=seed, indices=range(0)) for batch in first)]
