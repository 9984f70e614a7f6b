import gc
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from opconform.cases.chooser import WALK
from opconform.checks import Trial
from opconform.cli.main import main
from opconform.modes.fuzz import finds
from opconform.modes.fuzz.fuzzing import Limits, fuzz
from opconform.modes.fuzz.schedule import Schedule
from opconform.modes.run import run
from opconform.plan import Batch, Request
from opconform.results.model import Place
from opconform.results.reading import read_results
from opconform.runner import Failure
from opconform.triage import Triage

FOREVER = 10**6
# A shape that the default run lacks, and that one random case in some hundreds does.
RARE = "x.shape == (2, 2, 4)"
RARELY_WRONG = f"""
def negative(x):
    return -x + 1 if {RARE} else -x

def square(x):
    return x * x
"""
OFTEN_WRONG = "def negative(x):\n    return -x + 1 if x.ndim == 2 else -x\n"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)


def kernels(source, ops=("negative",), **options):
    Path("kernels.py").write_text(f"import ctypes, os\nimport numpy as np\n{dedent(source)}")
    return Request(["kernels.py"], ops, ["forward"], **{"cases": 40, **options})


def opconform(line):
    return CliRunner().invoke(main, line.split())


def fuzz_command(options):
    return opconform(f"fuzz --backend kernels.py --check forward --jobs 1 --for 9h {options}")


def failures_in(results):
    return sum(n for verdict, n in results.counts().items() if verdict in ("wrong_value", "special", "crash"))


def test_it_finds_what_the_default_run_misses_and_spends_more_there():
    request = kernels(RARELY_WRONG, ["negative", "square"])
    assert run(replace(request, cases=Request.cases)).findings == []
    results = fuzz(request, Limits(FOREVER, rounds=20))
    (finding,) = results.findings
    assert (finding.op, finding.case.inputs[0].shape, finding.unstable) == ("negative", [2, 2, 4], False)
    assert finding.reproducer
    assert 1 < finding.count == failures_in(results)
    negative, square = (sum(cell.counts.values()) for cell in results.cells)
    assert negative > square + 400
    # The case file names a run that meets it too.
    again = opconform(finding.case_file.splitlines()[0].partition("Also found by: opconform ")[2])
    assert again.exit_code == 1


def test_accept_takes_what_was_found():
    kernels(RARELY_WRONG)
    assert fuzz_command("--op negative --rounds 10 --seed 0").exit_code == 1
    assert "Added 1 rule" in opconform("accept opconform-fuzz --backend kernels.py --jobs 1").output
    assert fuzz_command("--op negative --rounds 10 --seed 0 --strict").exit_code == 0


def test_a_seed_repeats_its_results():
    first, again, other = (
        fuzz(kernels(OFTEN_WRONG, seed=seed), Limits(FOREVER, rounds=3)) for seed in (1, 1, 2)
    )
    assert replace(first, seconds=0) == replace(again, seconds=0)
    assert first.cells != other.cells


def test_a_crash_is_one_finding_and_costs_no_other_case():
    request = kernels("def negative(x):\n    return -x if x.ndim != 2 else ctypes.string_at(0)")
    results = fuzz(request, Limits(FOREVER, rounds=6))
    (finding,) = results.findings
    assert (finding.verdict, finding.known, results.errors) == ("crash", False, [])
    (cell,) = results.cells
    assert (
        cell.counts["crash"]
        > 12
        >= cell.counts.get("skipped", 0) - cell.reasons.get("a known crash covers it", 0)
    )


def test_known_faults_apply_and_one_that_is_gone_is_listed():
    kernels(OFTEN_WRONG + "\ndef square(x):\n    return x * x")
    rule = "backend: kernels, check: forward, verdicts: [wrong_value, special], reason: old"
    rule += ", case: {inputs: {x: [[1]]}}"
    Path("opconform-known.yaml").write_text(
        f"format: 1\nfaults: [{{op: negative, {rule}}}, {{op: square, {rule}}}]"
    )
    assert fuzz_command("--op negative --op square --rounds 3 --seed 1").exit_code == 0
    results = read_results(Path("opconform-fuzz"))
    assert [(f.known, f.count) for f in results.findings] == [(True, failures_in(results))]
    assert [fault.op for fault in results.absent] == ["square"]
    assert not Path("opconform-fuzz/cases").exists()
    assert fuzz_command("--op square --rounds 1 --strict").exit_code == 1


def test_a_known_fault_that_chance_did_not_draw_is_not_called_gone():
    kernels(RARELY_WRONG)
    rule = "backend: kernels, op: negative, check: forward, verdicts: [wrong_value], reason: rare"
    Path("opconform-known.yaml").write_text(f"format: 1\nfaults: [{{{rule}}}]")
    assert fuzz_command("--op negative --rounds 1 --seed 0 --strict").exit_code == 0
    results = read_results(Path("opconform-fuzz"))
    assert (results.findings, results.absent) == ([], [])


def test_a_file_that_is_edited_meanwhile_is_named():
    request = kernels("def negative(x):\n    return -x")
    results = fuzz(request, Limits(FOREVER, rounds=1), progress=lambda *_: kernels(OFTEN_WRONG))
    assert results.notes[-1].startswith("kernels.py changed during the fuzzing")


def test_it_does_not_start_if_it_could_not_keep_its_finds():
    kernels("def negative(x):\n    return -x")
    Path("cases").touch()
    result = fuzz_command("--op negative --rounds 1 --out .")
    assert (result.exit_code, "cases" in result.output, "Fuzzing" in result.output) == (2, True, False)


def test_finds_replay_and_outlast_later_runs():
    kernels(OFTEN_WRONG + "\ndef square(x):\n    return x * x if x.ndim else x")
    first = fuzz_command("--op negative --rounds 2 --seed 1")
    assert first.exit_code == 1
    assert "--seed 1" in first.output and "Kept 1 case file" in first.output
    (kept,) = Path("opconform-fuzz/cases").iterdir()
    kept.write_text(edited := f"# mine\n{kept.read_text()}")
    assert fuzz_command("--op negative --rounds 2 --seed 1").exit_code == 1
    assert fuzz_command("--op square --rounds 3 --seed 1 --exit-zero").exit_code == 0
    files = sorted(Path("opconform-fuzz/cases").iterdir())
    assert (len(files), kept.read_text()) == (2, edited)
    assert [opconform(f"replay {file} --backend kernels.py").exit_code for file in files] == [1, 1]


def test_the_clock_ends_it_and_cuts_shrinking_short():
    calls = Path("calls").absolute()
    request = kernels(
        f"def negative(x):\n    open({str(calls)!r}, 'a').write('.')\n    return -x + (x.ndim > 1)"
    )
    ticks = count(step=1000)
    results = fuzz(request, Limits(60, clock=lambda: next(ticks)))
    assert sum(results.counts().values()) == 40
    assert results.findings and all(f.reproducer and not f.unstable for f in results.findings)
    assert "The time ran out" in results.notes[-1]
    # Each case once, each failure once more, and each finding's case.
    assert calls.stat().st_size == 40 + failures_in(results) + len(results.findings)


def test_it_goes_on_until_the_time_is_up():
    now = [0]

    def progress(stage, done, total):
        now[0] += 10 * (stage == "fuzzing")

    results = fuzz(
        kernels("def negative(x):\n    return -x"), Limits(30, clock=lambda: now[0]), progress=progress
    )
    assert "--rounds 3 " in results.command
    assert (results.findings, results.notes) == ([], [])


def test_ctrl_c_keeps_what_was_found():
    kept, stopped = [], []

    def progress(stage, done, total):
        if kept:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fuzz(kernels(OFTEN_WRONG), Limits(FOREVER), kept.append, progress, stopped.append)
    (results,) = stopped
    assert results.incomplete in results.errors
    assert [f.case_file for f in results.findings] == [f.case_file for f in kept[-1]] != []


def test_failures_that_were_not_yet_studied_survive_ctrl_c(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(Triage, "find_causes", interrupt)
    kernels(OFTEN_WRONG)
    assert fuzz_command("--op negative --seed 1").exit_code == 130
    assert read_results(Path("opconform-fuzz")).incomplete
    assert opconform("replay opconform-fuzz/cases --backend kernels.py").exit_code == 1


def test_a_bug_that_keeps_showing_takes_no_more_memory():
    rounds, held = count(1), []

    def progress(stage, done, total):
        if stage == "fuzzing" and next(rounds) in (8, 16):
            gc.collect()
            held.append(Counter(type(each) for each in gc.get_objects() if type(each) in (Failure, Trial)))

    results = fuzz(kernels(OFTEN_WRONG), Limits(FOREVER, rounds=16), progress=progress)
    assert failures_in(results) > 400
    assert held[1][Failure] <= held[0][Failure] + 5
    assert held[1][Trial] <= held[0][Trial] + 200


def test_a_cell_whose_failures_keep_escaping_is_given_up(monkeypatch):
    monkeypatch.setattr(finds, "MOST_REVISIONS", 1)
    results = fuzz(kernels(OFTEN_WRONG), Limits(FOREVER))
    assert "gave up on kernels negative forward" in results.notes[-1]


def batch_of(backend, op):
    return Batch(Place(backend, op, "forward"), 0, "forward", ("float32",), range(40))


def test_each_cell_gets_the_same_cases_whatever_else_is_fuzzed():
    def batches_of_abs(places, jobs):
        schedule = Schedule([batch_of(b, op) for b, op in places], 5, jobs)
        tasks = [task for _ in range(12) for task in schedule.next_round()]
        assert {batch.place[:2] for batch in tasks} == set(places)
        return [batch for batch in tasks if batch.place[:2] == ("one", "abs")][:6]

    alone = batches_of_abs([("one", "abs")], 1)
    assert alone == batches_of_abs([("two", "abs"), ("one", "exp"), ("one", "abs")], 4)
    assert len({batch.seed for batch in alone}) == 6
    assert {batch.indices for batch in alone} == {range(WALK, WALK + 40)}


def test_a_favoured_cell_gets_most_visits_until_it_cools():
    schedule = Schedule([batch_of("lib", op) for op in "ab"], 0, 1)
    schedule.favour([("lib", "a", "forward")])
    ops = [batch.place.op for _ in range(20) for batch in schedule.next_round()]
    assert ops[:12].count("a") >= 10
    assert 19 <= ops[-40:].count("a") <= 21


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("90s", 90), ("10m", 600), ("1h30m", 5400), ("1H 30M", 5400), ("1.5h", 5400), ("2d", 172800)],
)
def test_durations(text, seconds):
    assert main.get_command(None, "fuzz").make_context("fuzz", ["--for", text]).params["seconds"] == seconds


@pytest.mark.parametrize("text", ["", "10", "0s", "-5m", "m", "30m1h", "10ms", "soon", "nans"])
def test_what_is_no_duration_is_refused(text):
    result = CliRunner().invoke(main, ["fuzz", "--for", text])
    assert (result.exit_code, "such as 90s, 10m or 1h30m" in result.output) == (2, True)
