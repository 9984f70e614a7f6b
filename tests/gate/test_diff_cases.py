import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from opconform.gate.diff import compare
from opconform.gate.merging import merge
from opconform.report.changes import markdown_diff, print_changes
from opconform.report.html.contents import diff_contents
from opconform.results.model import Cell
from opconform.results.reading import UnreadableResultsError, read_results
from opconform.results.trial_verdicts import LETTERS, TrialRow, TrialVerdicts
from opconform.results.verdicts import CrashSkip, Verdict
from tests.results.samples import finding, results

VERDICTS = {letter: verdict for verdict, letter in LETTERS.items()}


def run_of(rows, findings=(), reasons=(), **others):
    """`rows` is the letters of one row, or those of each route and series."""
    rows = {("plain", "forward"): rows} if isinstance(rows, str) else rows
    trials, routes = TrialVerdicts(), {}
    for (route, series), letters in rows.items():
        trials.rows[TrialRow(route, series, "float32")] = bytearray(letters, "ascii")
        counts = routes.setdefault(route, {"float32": Counter()})["float32"]
        counts.update(VERDICTS[letter] for letter in letters if letter != "-")
    counts = sum((each["float32"] for each in routes.values()), Counter())
    cell = Cell("lib", "softmax", "forward", counts, routes, dict(reasons), trials=trials.packed())
    return results([cell], findings, **{"cases": max(map(len, rows.values())), **others})


def worse(old, new):
    return [change.text for change in compare(old, new).cases_regressed]


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        ("vvpp", "ppvc", "2 cases passed before, failing now: forward float32 #2-3 on plain"),
        ("va", "av", "1 case passed before, failing now: forward float32 #1 on plain"),
        ("ap", "pa", "1 case passed before, approximate now: forward float32 #1 on plain"),
        ("upv", "puu", "2 cases judged before, not judged now: forward float32 #1-2 on plain"),
        ("ccp", "sss", "1 case judged before, not judged now: forward float32 #2 on plain"),
        ("ppvv", "pv", "1 case passed before, failing now: forward float32 #1 on plain"),
    ],
)
def test_a_case_that_got_worse_is_named(old, new, text):
    assert worse(run_of(old), run_of(new, version="2.0")) == [text]


@pytest.mark.parametrize(("old", "new"), [("vasu", "appv"), ("vc", "cs"), ("pp", "ppvv"), ("pppp", "pp")])
def test_what_is_no_worse(old, new):
    assert worse(run_of(old), run_of(new, version="2.0")) == []


@pytest.mark.parametrize("other", [{"seed": 1}, {"opconform": "9"}, {"fuzzed": True}])
def test_other_cases_are_not_compared(other):
    assert worse(run_of("vp"), run_of("pv", **other)) == []


def test_results_without_trials_are_compared_by_counts():
    old = run_of("vp")
    old.cells[0].trials = ""
    assert not compare(old, run_of("pv")).regressed


def test_series_are_kept_apart_and_a_lost_one_counts():
    old = run_of({("plain", "forward"): "vp", ("plain", "long"): "pv"})
    assert worse(old, run_of({("plain", "forward"): "vp", ("plain", "long"): "pp"})) == []
    assert worse(old, run_of("vp")) == ["2 cases judged before, not judged now: long float32 #0-1 on plain"]


def test_a_case_that_went_to_another_route_is_not_lost():
    assert worse(run_of("pppp"), run_of({("plain", "forward"): "p-p-", ("fast", "forward"): "-p-p"})) == []


def test_two_libraries_are_compared_by_their_worst_route():
    old = run_of({("a", "forward"): "pvp", ("b", "forward"): "ppp"})
    new = run_of({("c", "forward"): "pvv"})
    assert worse(old, new) == ["1 case passed before, failing now: forward float32 #2"]


def test_an_unstable_fault_excuses_its_own_route_and_no_more_failures_than_it_has():
    flaky = [finding(unstable=True, count=1)]
    old = run_of({("plain", "forward"): "vpppp", ("fast", "forward"): "vp"}, flaky)

    def against(plain, fast):
        rows = {("plain", "forward"): plain, ("fast", "forward"): fast}
        return worse(old, run_of(rows, flaky, version="2.0"))

    assert against("pvsap", "vp") == []
    assert against("pvppp", "pv") == ["1 case passed before, failing now: forward float32 #1 on fast"]
    assert against("pvvvv", "vp") == ["4 cases passed before, failing now: forward float32 #1-4 on plain"]


def test_skips_that_depend_on_scheduling_or_length_are_no_regression():
    assert worse(run_of("pp"), run_of("ps", reasons={CrashSkip.POLLUTED.value: 1})) == []
    assert worse(run_of("cp"), run_of("csc", reasons={CrashSkip.ROUTE.value: 1}, version="2.0")) == []


def test_a_million_mixed_trials_pack_small():
    chance, size = random.Random(0), 0
    for _ in range(25):
        rows = {(f"route {number}", "forward"): "".join(chance.choices("pvu", k=200)) for number in range(2)}
        size += len(run_of(rows).cells[0].trials)
    assert size * 100 < 700_000


@pytest.mark.parametrize("text", ["?", "AAAA", "é", run_of("pv").cells[0].trials[:-8]])
def test_damaged_trials_are_refused(tmp_path, text):
    data = json.loads(run_of("pv").to_json())
    data["cells"][0]["trials"] = text
    (tmp_path / "results.json").write_text(json.dumps(data))
    with pytest.raises(UnreadableResultsError, match=r"`trials` cannot be unpacked.*cells\[0\]"):
        read_results(tmp_path)


def test_one_bug_for_another_shows_in_every_report(check_kernels, capsys):
    kernel = "def negative(x): return -x + (x.ndim in {})"
    old, new = (check_kernels(kernel.format(ranks)) for ranks in ((2, 3), (2, 4)))
    comparison = compare(old, new)
    (change,) = comparison.cases_regressed
    print_changes(comparison)
    assert comparison.regressed
    assert "passed before, failing now" in capsys.readouterr().out
    assert "passed before, failing now" in markdown_diff(comparison)
    assert change.text in [each["text"] for each in diff_contents(comparison).summary["changes"]]
    other_spec = replace(new.ops["negative"], requires={"small": "rank(x) < 5"})
    assert worse(old, replace(new, ops={"negative": other_spec})) == []


def test_shards_keep_the_verdicts_that_the_counts_add_up(check_kernels):
    source = "def negative(x): return -x + (x.ndim == 2)\ndef abs(x): return np.abs(x)"
    options = {"ops": ["negative", "abs"], "cases": 300}
    merged = merge([(str(n), check_kernels(source, shard=(n, 2), **options)) for n in (1, 2)])
    assert len(merged.cells) == 2
    for cell in merged.cells:
        trials = TrialVerdicts.unpacked(cell.trials)
        assert Counter(verdict for row in trials.rows for _, verdict in trials.of(row)) == cell.counts
        assert Verdict.PASS in cell.counts
