"""What checking a crash rule costs."""

import sys

import pytest

from opconform.checks import Record, Trial
from opconform.judge.outcome import Outcome
from opconform.plan import Request
from opconform.results.verdicts import Verdict
from opconform.runner import open_session, rule_checks

SKIPPED = {None: Outcome(Verdict.SKIPPED)}
KNOWN = """
format: 2
faults:
  - {backend: k, op: negative, check: forward, verdicts: [wrong_value, crash], reason: Stray memory.,
     case: {inputs: {x: [1]}}}
"""


def with_checks(tmp_path, kernel, known, work, **options):
    """What `work` makes of the checks of the only rule."""
    (tmp_path / "k.py").write_text(kernel)
    (tmp_path / "known.yaml").write_text(known)
    files = [tmp_path / "known.yaml"]
    request = Request([str(tmp_path / "k.py")], ["negative"], ["forward"], known=files, **options)
    with open_session(request) as session:
        plan, launch, (rule,) = session.plan, session.launches["k"], session.plan.book.rules
        return session.pool.map(
            lambda supervisor, _: work(rule_checks.RuleChecks(plan, supervisor, launch, [rule]), rule), [None]
        )[0]


def test_known_crashes_cost_no_restart_and_only_so_many_forks(tmp_path, monkeypatch):
    monkeypatch.setattr(rule_checks, "MOST_DEATHS", 3)
    kernel, held = "import os\ndef negative(x): return -x if x.ndim == 2 else os.abort()", []

    def work(checks, rule):
        (route,), (batch,) = checks.plan.route_names(rule.place), checks.plan.batches([rule.place])
        held.extend(Record(Trial(which, "forward", route), SKIPPED) for which in batch.cases())
        worker = checks.supervisor.worker(checks.launch)
        assert checks.own_case(rule).outcome(None).verdict == "crash"
        verdicts = [each.outcome(None).verdict for each in checks.try_held_back(rule, held, True)]
        assert checks.supervisor.worker(checks.launch) is worker
        return verdicts

    verdicts = with_checks(tmp_path, kernel, KNOWN, work, cases=30)
    assert len(verdicts) == len(held) and "skipped" in verdicts
    assert 3 <= verdicts.count("crash") <= 6


DAMAGED_BY_A_MATRIX = """
_damaged = []

def negative(x):
    if x.ndim == 2:
        _damaged.append(True)
    elif _damaged:
        raise ValueError("damaged")
    return x
"""
TWO_FAULTS = """
format: 2
faults:
  - {backend: k, op: negative, check: forward, verdicts: [wrong_value, crash], when: rank(x) == 2,
     reason: Stray memory., case: {inputs: {x: [[1]]}}}
  - {backend: k, op: negative, check: forward, verdicts: [wrong_value], when: rank(x) == 1,
     reason: No sign., case: {inputs: {x: [1]}}}
"""


def test_a_worker_that_a_crash_rules_case_has_damaged_revokes_no_other_rule(tmp_path):
    (tmp_path / "k.py").write_text(DAMAGED_BY_A_MATRIX)
    (tmp_path / "known.yaml").write_text(TWO_FAULTS)
    request = Request([str(tmp_path / "k.py")], ["negative"], ["forward"], known=[tmp_path / "known.yaml"])
    with open_session(request) as session:
        plan, launch, (stray, other) = session.plan, session.launches["k"], session.plan.book.rules
        (route,) = plan.route_names(stray.place)

        def check(supervisor, _):
            supervisor.replay_one(launch, Trial(stray.case, "forward", route), forked=False)
            return rule_checks.RuleChecks(plan, supervisor, launch, [stray, other]).own_case(other)

        (record,) = session.pool.map(check, [None])
    assert rule_checks.shows(plan, other, record)


NOTES_ITS_PROCESS = """
import os, pathlib, threading, time

# As a JVM has other threads, and is slow in a fork.
threading.Thread(target=time.sleep, args=[60], daemon=True).start()
WORKER = os.getpid()

def negative(x):
    time.sleep(0.1)
    if os.getpid() == WORKER:
        pathlib.Path(__file__).with_name("in the worker").touch()
    return -x
"""
STRAYS_UNSEEN = """
format: 2
faults:
  - {backend: k, op: negative, check: forward, verdicts: [crash, corrupted], unstable: true,
     reason: Stray memory., case: {inputs: {x: [1]}}}
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks a worker that has threads")
def test_the_case_of_a_stray_write_stays_out_of_the_worker_even_when_it_passes(tmp_path):
    assert with_checks(tmp_path, NOTES_ITS_PROCESS, STRAYS_UNSEEN, rule_checks.RuleChecks.own_case) is None
    assert not (tmp_path / "in the worker").exists()


@pytest.mark.parametrize(("in_a_fork", "replaced"), [("pass", False), ("os._exit(99)", True)])
def test_a_worker_is_replaced_if_it_ran_a_case_that_may_stray(tmp_path, in_a_fork, replaced):
    # The status is that of a fork which has given up.
    kernel = (
        f"import os\nOWN = os.getpid()\ndef negative(x):\n if os.getpid() != OWN: {in_a_fork}\n return -x"
    )

    def work(checks, rule):
        worker = checks.supervisor.worker(checks.launch)
        held = Record(Trial(rule.case, "forward", "negative"), SKIPPED)
        (record,) = checks.try_held_back(rule, [held], True)
        assert record.outcome(None).verdict == "pass"
        return checks.supervisor.worker(checks.launch) is not worker

    assert with_checks(tmp_path, kernel, STRAYS_UNSEEN, work) == replaced


SLOW = "import time\ndef negative(x):\n time.sleep(1)\n return -x"
HANGS = STRAYS_UNSEEN.replace("[crash, corrupted], unstable: true", "[timeout]")


@pytest.mark.parametrize("shipped", [False, True])
def test_only_a_shipped_hang_is_believed_before_the_full_limit(tmp_path, shipped):
    def work(checks, rule):
        checks.plan.book.shipped.update([rule] * shipped)
        return rule_checks.shows(checks.plan, rule, checks.own_case(rule))

    assert with_checks(tmp_path, SLOW, HANGS, work, timeout=3) == shipped


SLOW_AT_FIRST = """
import time
CALLS = []
def negative(x):
    time.sleep(0 if CALLS else 0.6)
    CALLS.append(x)
    return -x
"""


@pytest.mark.parametrize(("has_passed", "verdict"), [(True, "pass"), (False, "skipped")])
def test_a_new_workers_slow_first_call_is_not_taken_for_a_known_hang(tmp_path, has_passed, verdict):
    def work(checks, rule):
        trial = Trial(rule.case, "forward", "negative")
        checks.passed = {"negative": trial} if has_passed else {}
        (record,) = checks.try_held_back(rule, [Record(trial, SKIPPED)], True)
        return record.outcome(None).verdict

    assert with_checks(tmp_path, SLOW_AT_FIRST, HANGS, work) == verdict
