"""Cover failures with a few simple conditions that leave the passes out.

A case can pass by luck where a bug lives, but never fail by luck where none does. So a condition must hold
for every failure that it stands for, and need only exclude most passes.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from opconform.spec.condition import ALWAYS
from opconform.spec.dtypes import Array
from opconform.triage.conditions.atoms import Atom

# The evidence, in bits, that pays for an atom and for a region. There are hundreds of atoms to choose from.
ATOM_BITS = 8.0
FIRST_ATOM_BITS = 4.0
REGION_BITS = 6.0
# An atom that spares fewer of the remaining passes is more likely to miss a later failure than to help.
LEAST_SHARE_EXCLUDED = 0.25
# How far the share of failures in a region may fall, in bits, for two regions to count as one bug.
DILUTION_BITS = 0.45
# Beyond this share of failures, a further atom would only describe luck.
PURE_ENOUGH = 0.87
MOST_ATOMS = 4
MOST_PEELED = 12
MOST_REGIONS = 6


@dataclass(frozen=True)
class Table:
    """A row is one case on one route."""

    atoms: Sequence[Atom]
    # By atom, then by row.
    truth: Array
    case: Array
    route: Array
    passed: Array

    def weights(self, scope: Array) -> Array:
        """A case counts once, on however many of the routes in scope it ran."""
        times = np.bincount(self.case[scope], minlength=self.case.max() + 1)
        return np.where(scope, 1 / np.maximum(times[self.case], 1), 0)

    def on_routes_of(self, rows: Array) -> Array:
        return np.isin(self.route, self.route[rows])


@dataclass(frozen=True)
class Region:
    members: Array
    atoms: tuple[Atom, ...]
    # The rows that meet the atoms, on the routes of the members.
    inside: Array
    source: str


def partition(table: Table, failed: Array, order: Sequence[int]) -> list[Region]:
    """Regions for the rows in `failed`. `order` lists all rows, the smallest cases first."""
    regions, left = list[Region](), failed.copy()
    while left.any():
        seed = next(row for row in order if left[row])
        members = _peel(table, left, seed) if len(regions) < MOST_PEELED else left.copy()
        regions.append(fit(table, members))
        left &= ~members
    unions: dict[tuple[int, int], tuple[float, Region]] = {}
    alive = list(range(len(regions)))
    while len(alive) > 1:
        for pair in combinations(alive, 2):
            if pair not in unions:
                unions[pair] = union(table, regions[pair[0]], regions[pair[1]])
        pair = min(combinations(alive, 2), key=lambda pair: unions[pair][0])
        if unions[pair][0] > 0 and len(alive) <= MOST_REGIONS:
            break
        regions.append(unions[pair][1])
        alive = [*(each for each in alive if each not in pair), len(regions) - 1]
    return _with_fringes(table, [regions[each] for each in alive]) if alive else []


def _with_fringes(table: Table, regions: list[Region]) -> list[Region]:
    """A bug that strikes most values has a ragged edge, which is no second bug."""
    main, *others = sorted(regions, key=lambda region: -region.members.sum())
    if not main.atoms or not all(atom.of_values for atom in main.atoms):
        return regions
    scope, apart = table.on_routes_of(main.members), []
    widespread = main.members.sum() > (scope & table.passed).sum()
    for other in others:
        if (
            widespread
            and other.atoms
            and all(a.of_values for a in other.atoms)
            and scope[other.members].all()
        ):
            either = f"{main.source} or {other.source}"
            main = Region(main.members | other.members, main.atoms, main.inside | other.inside, either)
        else:
            apart.append(other)
    return [main, *apart]


def _peel(table: Table, left: Array, seed: int) -> Array:
    """The failures in the purest large region around one of them."""
    spared = table.route[table.passed & (table.case == table.case[seed])]
    scope = table.on_routes_of(left) & ~np.isin(table.route, spared[spared != table.route[seed]])
    inside = scope & (left | table.passed)
    weights, candidates = table.weights(inside), np.flatnonzero(table.truth[:, seed])
    oddness = np.array([table.atoms[atom].oddness for atom in candidates.tolist()])
    truth = table.truth[candidates]
    for number in range(MOST_ATOMS if candidates.size else 0):
        rows = np.flatnonzero(inside)
        sides = np.stack([weights[rows] * left[rows], weights[rows]], axis=1)
        failures, total = (truth[:, rows] @ sides).T
        gains = failures * np.log2(failures / total * sides[:, 1].sum() / sides[:, 0].sum()) - oddness
        if gains.max() < (ATOM_BITS if number else FIRST_ATOM_BITS):
            break
        inside = inside & table.truth[candidates[gains.argmax()]]
    return inside & left


def fit(table: Table, members: Array) -> Region:
    """The simplest tight condition that holds for all these rows."""
    scope = table.on_routes_of(members)
    weights = table.weights(scope & (members | table.passed))
    failures, rows = weights[members].sum(), np.flatnonzero(scope & table.passed)
    candidates = np.flatnonzero(table.truth[:, members].all(axis=1))
    truth, passes = table.truth[candidates][:, rows], weights[rows]
    numbers = truth.astype(np.float64)
    atoms = [table.atoms[atom] for atom in candidates.tolist()]
    oddness = np.array([atom.oddness for atom in atoms])

    def admitted(chosen: Sequence[int]) -> Array:
        return passes * truth[list(chosen)].all(axis=0)

    def worth(before: float, after: Array) -> Array:
        bits = failures * np.log2((failures + before) / (failures + after))
        return np.where(after <= (1 - LEAST_SHARE_EXCLUDED) * before, bits, 0)

    chosen: list[int] = []
    while candidates.size and len(chosen) < MOST_ATOMS:
        gains = worth(admitted(chosen).sum(), numbers @ admitted(chosen)) - oddness
        if gains.max() < (ATOM_BITS if chosen else FIRST_ATOM_BITS):
            break
        chosen.append(int(gains.argmax()))
        if failures >= PURE_ENOUGH * (failures + admitted(chosen).sum()):
            break
    # An early choice is often a rough stand-in for later ones.
    for atom in list(chosen):
        others = [other for other in chosen if other != atom]
        if others and worth(admitted(others).sum(), admitted(chosen).sum()) < ATOM_BITS:
            chosen = others
    # A threshold that hugs the failures seen would miss the next one.
    for position, atom in enumerate(chosen):
        threshold, before = atoms[atom], admitted(chosen[:position] + chosen[position + 1 :])
        now = truth[atom] @ before
        # Shrinking has found the least length or rank, unless luck has a large part.
        blurred = threshold.blurred or now > failures / 2
        slack = now + blurred * min(now / 2, (before.sum() - now) / 4)
        akin = [
            i
            for i, other in enumerate(atoms)
            if other.family == threshold.family and truth[i] @ before <= slack + 1e-9
        ]
        if threshold.family:
            widest = max(akin, key=lambda i: (atoms[i].is_sign, atoms[i].reach))
            # Experiments have looked into the gap between the failures and the passes.
            found = [
                i for i, other in enumerate(atoms) if other.searched and other.family == threshold.family
            ]
            chosen[position] = min([*found, widest], key=lambda i: (truth[i] @ before, atoms[i].reach))
    inside = scope & table.truth[candidates[chosen]].all(axis=0)
    source = " and ".join(atoms[atom].source for atom in chosen) or ALWAYS
    return Region(members, tuple(atoms[atom] for atom in chosen), inside, source)


def union(table: Table, first: Region, second: Region) -> tuple[float, Region]:
    """One region for both; and what that costs, which is at most 0 if they look like one bug."""
    both = fit(table, first.members | second.members)
    weights = table.weights(table.on_routes_of(both.members) & (both.members | table.passed))

    def passes(rows: Array) -> float:
        return float(weights[rows & table.passed].sum())

    def vagueness(region: Region) -> float:
        failures = weights[region.members].sum()
        return failures * math.log2(1 + passes(region.inside) / failures)

    loss = vagueness(both) - vagueness(first) - vagueness(second)
    saving = REGION_BITS + FIRST_ATOM_BITS * (len(first.atoms) + len(second.atoms) - len(both.atoms))
    apart = first.inside | second.inside
    if passes(both.inside & ~apart) <= passes(~apart) / 2:
        saving += DILUTION_BITS * weights[both.members].sum()
    return loss - saving, both


def purity(table: Table, region: Region) -> float:
    """The share of failures among the region's rows."""
    return float(region.members.sum() / (region.members | (region.inside & table.passed)).sum())
