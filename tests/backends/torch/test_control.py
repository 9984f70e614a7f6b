"""Every failure on PyTorch is one of its listed faults. Any other is a false alarm until shown otherwise."""

import platform
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest

from opconform.cases.chooser import WALK
from opconform.cases.library import open_library
from opconform.cases.traits import traits
from opconform.checks import case_of
from opconform.plan import Plan, Request, processor
from opconform.results.verdicts import FAILURES, GOOD
from opconform.workers import CircuitBreaker, Launch, Supervisor
from tests.backends.torch.known_faults import FAULTS, matching_fault

ROOT = Path(__file__).parents[3]
# The two dtypes share the walk, to halve the time. An op that takes no floats gets the first half.
FIRST_HALF, SECOND_HALF = range(WALK // 2), range(WALK // 2, WALK)
# In each half, for `invalid` and `decomposed`: their cases are slower, and repeat themselves sooner.
OTHER_CHECKS_CASES = 30
# These depend on the CPU's instructions, or on which kernel PyTorch picks for it.
SEEN_ON_AVX512 = {"gelu_of_infinity"}
# oneDNN picks this kernel on some CPUs with AVX-512 only, and PyTorch has no public way to tell which.
SEEN_ON_SOME_CPUS = {"conv_transpose_unwritten_taps", "conv_beside_infinity"}
SEEN_ON_X86 = {
    "fmod_large_quotient",
    "quantize_large_quotient",
    "fake_quantize_large_quotient",
    "remainder_large_quotient",
    "conv_transpose_zero_dilation",
    "div_overflow_crash",
    "addcdiv_half_gradient",
}
DOCUMENTED = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/faults/torch.md").read_text(), re.MULTILINE)


@pytest.fixture(scope="module")
def records_of(describe, library):
    """Every trial, since a finding shows only the smallest case of a group that may have several causes."""
    backend, supervisor = describe("torch"), Supervisor(Request.timeout, Event())

    def records_of(op):
        records = []
        plan = Plan(Request(cases=WALK), library, [op], {"torch": backend})
        for batch in plan.batches(plan.places):
            count = None if batch.place.check in ("forward", "gradient") else OTHER_CHECKS_CASES
            for dtype, indices in ((batch.dtypes[0], FIRST_HALF), ("float64", SECOND_HALF)):
                if dtype in batch.dtypes:
                    # The mutation test holds PyTorch to the further series in the other dtypes.
                    further = batch.further if dtype == "float64" else ()
                    share = replace(batch, dtypes=(dtype,), indices=indices[:count], further=further)
                    breaker = CircuitBreaker(lambda which: traits(library[op], case_of(library, which)))
                    supervisor.run_batch(Launch("torch"), share, breaker, lambda new, _: records.extend(new))
        return records

    yield records_of
    supervisor.close()


@pytest.fixture(scope="module")
def demonstrations(describe):
    describe("torch")
    printed = subprocess.check_output([sys.executable, ROOT / "scripts/torch_faults"], text=True)
    return {line.split()[1].removesuffix(":"): line for line in printed.splitlines()}


@pytest.mark.slow
@pytest.mark.parametrize("op", list(open_library()))
def test_every_failure_is_a_listed_fault(records_of, describe, library, op):
    outcomes = [(record.trial, outcome) for record in records_of(op) for outcome in record.outcomes.values()]
    unexplained = [
        f"{trial.case} on {trial.route}: {outcome.verdict}: {outcome.message}"
        for trial, outcome in outcomes
        if outcome.verdict in FAILURES
        and not matching_fault(case_of(library, trial.case), trial.check, outcome.verdict)
    ]
    assert unexplained == []
    passed = {trial.check for trial, outcome in outcomes if outcome.verdict in GOOD}
    # PyTorch lacks some ops, such as most of the quantised ones.
    if any(route.op == op for route in describe("torch").routes):
        assert "forward" in passed
        assert "gradient" in passed or not library[op].differentiable


@pytest.mark.parametrize("name", DOCUMENTED)
@pytest.mark.slow
def test_each_documented_fault_still_shows(demonstrations, name):
    if name in SEEN_ON_X86 and platform.machine() != "x86_64":
        pytest.skip("seen on x86-64 only")
    due = name not in SEEN_ON_SOME_CPUS and (name not in SEEN_ON_AVX512 or processor().isa == "avx512")
    assert demonstrations[name].startswith("shows") or not due


@pytest.mark.slow
def test_the_page_the_script_and_the_excuses_name_the_same_faults(demonstrations):
    assert sorted(demonstrations) == sorted(DOCUMENTED)
    assert {fault.name for fault in FAULTS} <= set(DOCUMENTED)
