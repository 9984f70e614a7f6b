import pytest

from opconform.results.ranking import ranked
from opconform.results.scores import percent, scores
from tests.results.samples import cell, finding, results


def test_new_comes_first_and_then_what_does_most_harm():
    order = [
        finding("wrong_value"),
        finding("crash"),
        finding("rejected"),
        finding("crash", severity="edge"),
        finding("special", severity="edge"),
        finding("crash", check="invalid", severity="unchecked"),
        finding("accepted", check="invalid", severity="unchecked"),
        finding("wrong_value", severity="intended"),
        finding("wrong_value", known=True),
    ]
    assert ranked(reversed(order)) == order


def test_backends_take_turns():
    found = [finding(backend=name, count=count) for name, count in (("a", 9), ("a", 8), ("b", 1))]
    assert [each.count for each in ranked(found)] == [9, 1, 8]


def test_unsupported_and_skipped_cases_lower_the_coverage_and_never_pass():
    cells = [cell(passed=20, approximate=10, crash=10, skipped=10), cell("exp", unsupported=50)]
    own, other = scores(results([*cells, cell(backend="none", unsupported=5)]))
    assert (own.pass_rate, own.coverage, own.ops_judged, own.ops_clean, own.ops) == (0.75, 0.4, 1, 0, 2)
    assert (other.pass_rate, other.coverage) == (None, 0)


@pytest.mark.parametrize(("share", "text"), [(1, "100%"), (0.99999, "99.9%"), (1e-6, "0.1%"), (None, "-")])
def test_rounding_hides_nothing(share, text):
    assert percent(share) == text
