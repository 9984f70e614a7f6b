"""What has been seen of one op and check on one backend."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from opconform.cases.case import Case, case_dtype
from opconform.cases.names import names_of
from opconform.known import part_name
from opconform.results.verdicts import GOOD, Verdict
from opconform.spec.dtypes import ALL_DTYPES, Array
from opconform.spec.model import Spec
from opconform.triage.conditions.atoms import atoms_of
from opconform.triage.conditions.edges import Edge
from opconform.triage.conditions.features import dtype_feature, features_of
from opconform.triage.conditions.regions import Table
from opconform.triage.shrink.rebuilding import room
from opconform.triage.shrink.shrinking import fingerprint


@dataclass
class Row:
    """One case on one route."""

    case: int
    route: str
    verdict: Verdict
    # The results that are wrong.
    parts: tuple[str, ...]
    # False for a case that was only tried in order to learn: no cause rests on such failures alone.
    required: bool
    # Whether it has been seen to give different answers.
    varied: bool = False

    @property
    def part(self) -> str:
        return self.parts[0] if self.parts else ""


class Observations:
    def __init__(self, spec: Spec, check: str) -> None:
        self.spec = spec
        self.check = check
        self.rows: list[Row] = []
        # By case: the rule that it breaks, and something to sort by.
        self.broken: list[str] = []
        self.sizes: list[tuple[int, bool, int]] = []
        self.edges: list[Edge] = []
        self._measures: list[Array] = []
        self._cases: dict[Hashable, int] = {}
        self._rows: dict[tuple[int, str], int] = {}

    def add(self, case: Case, route: str, verdict: Verdict, *parts: str, required: bool = True) -> int:
        """The row's number. A failure replaces a pass of the same case."""
        number = self._cases.setdefault(fingerprint(case), len(self._cases))
        if number == len(self._measures):
            self._measures.append(features_of(self.spec, self.check).measure(names_of(self.spec, case)))
            self.broken.append(case.broken or "")
            other_dtype = case_dtype(self.spec, case) != self.spec.main_dtype
            self.sizes.append(
                (room(x.shape for x in case.inputs), other_dtype, sum(x.ndim for x in case.inputs))
            )
        new = Row(
            number,
            route,
            verdict,
            () if case.broken else tuple(map(part_name, filter(None, parts))),
            required,
        )
        position = self._rows.setdefault((number, route), len(self.rows))
        if position == len(self.rows):
            self.rows.append(new)
        elif verdict not in GOOD and (
            self.rows[position].verdict in GOOD or required > self.rows[position].required
        ):
            self.rows[position] = new
        return position

    def value(self, row: int, feature: str) -> float:
        return float(
            self._measures[self.rows[row].case][features_of(self.spec, self.check).positions[feature]]
        )

    def dtype(self, row: int) -> str:
        """The one that edges go by. Empty for an op whose dtypes are fixed."""
        feature = dtype_feature(features_of(self.spec, self.check).listed)
        return ALL_DTYPES[int(self.value(row, feature.source))] if feature else ""

    def table(self) -> Table:
        atoms, truth = atoms_of(
            features_of(self.spec, self.check).listed, np.array(self._measures), self.edges
        )
        case, routes = np.array([row.case for row in self.rows]), [row.route for row in self.rows]
        passed = np.array([row.verdict in GOOD for row in self.rows])
        return Table(atoms, truth[:, case], case, np.unique(routes, return_inverse=True)[1], passed)

    def smallest_first(self) -> list[int]:
        return sorted(range(len(self.rows)), key=lambda row: self.sizes[self.rows[row].case])
