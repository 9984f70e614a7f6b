import random
from collections import Counter

import pytest

from opconform.known import losses_of
from opconform.known.baseline import CellBaseline, samples_of
from opconform.results.model import Cell, Loss, LossKind, Place
from opconform.results.verdicts import CrashSkip, Verdict

PLACE = Place("k", "exp", "forward")
GONE = Loss(*PLACE, LossKind.OP, "gone")


def cell(drawn="", crashes=False, **routes):
    by_route = {
        route: {"float16": {Verdict(name): n for name, n in counts.items()}}
        for route, counts in routes.items()
    }
    counts = sum((Counter(each["float16"]) for each in by_route.values()), Counter())
    return Cell(*PLACE, counts, by_route, {CrashSkip.KNOWN: 1} if crashes else {}, drawn=drawn)


def kinds(old, new):
    offered = {(route, "float16") for route in (*old.routes, *new.routes)}
    return [loss.kind for loss in losses_of(new, CellBaseline(samples_of(old), old.drawn), offered, GONE)]


def test_luck_is_no_loss():
    chance, verdicts = random.Random(0), ["pass", "approximate", "wrong_value", "unsupported", "skipped"]
    for _ in range(2000):
        weights = [chance.random() ** 3 for _ in verdicts]
        old, new = (Counter(chance.choices(verdicts, weights, k=chance.choice([2, 20, 200]))) for _ in "ab")
        assert kinds(cell(a=old), cell(a=new)) == []


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        (cell("x", a={"wrong_value": 200}), cell("x", a={"approximate": 200}), []),
        (cell("x", a={"pass": 200}), cell("x", a={"pass": 99, "approximate": 1}, b={"pass": 100}), []),
        (cell(a={"pass": 200}), cell(crashes=True, a={"pass": 5, "skipped": 195}), []),
        (cell(crashes=True, a={"pass": 5, "skipped": 195}), cell(a={"pass": 5, "approximate": 195}), []),
        (
            cell(crashes=True, a={"pass": 5, "skipped": 195}),
            cell(a={"pass": 5, "unsupported": 195}),
            ["cases"],
        ),
        (cell(a={"pass": 100}, b={"pass": 100}), cell(a={"pass": 1}), []),
        (cell(a={"pass": 100}, b={"pass": 100}), cell(a={"pass": 200}), ["cases"]),
        (cell(a={"pass": 200}), cell(a={"approximate": 20}), ["accuracy"]),
    ],
)
def test_what_counts_as_a_loss(old, new, lost):
    assert kinds(old, new) == lost
