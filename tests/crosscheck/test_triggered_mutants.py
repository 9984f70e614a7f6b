import numpy as np
import pytest

from benchmarks.mutants.accumulators import FORMULAS, Accumulator, summed_in
from benchmarks.mutants.triggered import CUT, LONG_DIM, Triggers, cut_to, zeroed_past, zeroed_tail
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.given import given_case
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation, variants
from opconform.results.verdicts import FAILURES

ROWS = np.arange(1, 11, dtype=np.float32).reshape(2, 5)


def test_a_fault_shows_only_past_its_threshold():
    assert zeroed_past(-1, 3, False, ROWS).tolist() == [[1, 2, 3, 0, 0], [6, 7, 8, 0, 0]]
    assert zeroed_past(None, 3, True, ROWS).tolist() == [[1, 2, 3, 4, 5], [6, 7, 8, 9, 0]]
    assert zeroed_tail(1, 4, ROWS).tolist() == [[1, 2, 3, 4, 0], [6, 7, 8, 9, 0]]
    assert (
        zeroed_past(-1, 5, False, ROWS) is zeroed_past(2, 1, False, ROWS) is zeroed_tail(1, 8, ROWS) is None
    )
    assert cut_to(3, np.float16([1.3, -1000])).tolist() == [1.25, -1024]


def test_a_narrow_total_stalls_past_its_threshold(library):
    case = given_case(library["reduce_sum"], [np.ones(300, np.float32)], {"axes": (0,)})
    assert summed_in(Accumulator("bfloat16", 1, 299), case) == [256]
    assert summed_in(Accumulator("bfloat16", 1, 300), case) is None


@pytest.mark.parametrize("op", FORMULAS)
def test_with_a_float32_total_the_formulas_are_correct(library, op):
    variant, judged = variants(library.conventions(op, False), {})[0], 0
    for index in range(30):
        case = valid_case(library, CaseId(0, op, "forward", "float16", index))
        with np.errstate(all="ignore"):
            answer = summed_in(Accumulator("float32", 4, 0), case)
        if answer:
            judged += 1
            assert judge_values(Expectation(library, case), variant, answer).verdict not in FAILURES
    assert judged > 10


def test_a_mutant_counts_only_with_a_witness_and_follows_from_the_seed(library):
    def drawn(seed):
        triggers = Triggers(library["sign"], "forward", "float16", lambda case: [np.sign(*case.inputs)], seed)
        return {kind: mutant and mutant.target for mutant, kind in triggers.mutants()}

    # Fewer bits never change a sign.
    assert drawn(1)[CUT] is None
    assert drawn(1) == drawn(1) and drawn(1)[LONG_DIM] != drawn(2)[LONG_DIM]
