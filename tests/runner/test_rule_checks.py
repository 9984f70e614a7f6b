"""What checking a crash rule costs."""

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


def test_known_crashes_cost_no_restart_and_only_so_many_forks(tmp_path, monkeypatch):
    monkeypatch.setattr(rule_checks, "MOST_DEATHS", 3)
    (tmp_path / "k.py").write_text("import os\ndef negative(x): return -x if x.ndim == 2 else os.abort()")
    (tmp_path / "known.yaml").write_text(KNOWN)
    request = Request(
        [str(tmp_path / "k.py")], ["negative"], ["forward"], cases=30, known=[tmp_path / "known.yaml"]
    )
    with open_session(request) as session:
        plan, launch, (rule,) = session.plan, session.launches["k"], session.plan.book.rules
        (route,), (batch,) = plan.route_names(rule.place), plan.batches([rule.place])
        held = [Record(Trial(which, "forward", route), SKIPPED) for which in batch.cases()]

        def check(supervisor, _):
            worker, checks = (
                supervisor.worker(launch),
                rule_checks.RuleChecks(plan, supervisor, launch, [rule]),
            )
            assert checks.own_case(rule).outcome(None).verdict == "crash"
            verdicts = [each.outcome(None).verdict for each in checks.try_held_back(rule, held, True)]
            assert supervisor.worker(launch) is worker
            return verdicts

        (verdicts,) = session.pool.map(check, [None])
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
