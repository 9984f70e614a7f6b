import platform

import pytest

from opconform.cases.library import open_library
from opconform.checks import FORWARD, case_of
from opconform.gate.status import exit_status
from opconform.modes.run import run
from opconform.plan import Batch, Request
from opconform.results.verdicts import Verdict


def counts(results, op):
    return next(cell.counts for cell in results.cells if cell.op == op)


def test_chatter_disturbs_nothing(check_kernels, capfd):
    source = """
        print("banner")
        def negative(x):
            os.write(1, b"\\xff" * 100_000)
            print("warning", file=sys.stderr)
            return -x
        """
    assert counts(check_kernels(source), "negative") == {"pass": 40}
    assert capfd.readouterr() == ("", "")


def test_a_crash_keeps_its_last_words_and_spares_other_cases(check_kernels):
    source = """
        def negative(x):
            if x.size == 0:
                print("nothing to do")
                os.abort()
            return -x
        """
    results = check_kernels(source, cases=160)
    (finding,) = results.findings
    assert "Aborted" in finding.message
    assert "nothing to do" in finding.message
    assert 0 in finding.case.inputs[0].shape
    assert counts(results, "negative")[Verdict.CRASH] < counts(results, "negative")[Verdict.SKIPPED]
    assert counts(results, "negative")[Verdict.PASS] > 140


def test_crashes_on_one_attribute_do_not_cost_the_other_cases(check_kernels):
    source = """
        def reduce_max(x, axes, keepdims):
            return os.abort() if keepdims else x.max(axes)
        """
    (cell,) = check_kernels(source, ops=["reduce_max"], cases=160).cells
    library = open_library()
    further = FORWARD.further(library, library["reduce_max"], ["float32"], 160)
    batch = Batch(cell.place, 0, "forward", ("float32",), range(160), further)
    cases = [case_of(library, which) for which in batch.cases()]
    assert cell.counts[Verdict.PASS] == sum(not case.attrs["keepdims"] for case in cases)
    assert cell.counts[Verdict.CRASH] < 10


def test_results_do_not_depend_on_the_number_of_jobs(check_kernels):
    source = "def maximum(a, b): return np.fmax(a, b)\ndef exp(x): return 2.718 ** x"
    one, three = (check_kernels(source, cases=300, jobs=jobs) for jobs in (1, 3))
    assert one.findings
    assert (one.cells, one.findings) == (three.cells, three.findings)


def test_damage_is_charged_to_the_case_that_did_it(check_kernels):
    source = """
        damaged = False
        def abs(x):
            global damaged
            damaged = damaged or x.ndim == 5
            return np.abs(x)
        def negative(x):
            return x if damaged else -x
        """
    results = check_kernels(source, ops=["abs", "negative"])
    assert {(f.op, f.verdict, len(f.case.inputs[0].shape)) for f in results.findings} == {
        ("abs", "corrupted", 5)
    }
    assert set(counts(results, "negative")) <= {"pass", "skipped"}
    assert counts(results, "abs") == {"pass": 39, "corrupted": 1}


def test_damage_does_not_hide_a_victims_own_fault(check_kernels):
    source = """
        damaged = []
        def abs(x):
            damaged.append(True)
            return np.abs(x)
        def negative(x):
            return -x + bool(damaged or x.size > 30)
        """
    results = check_kernels(source, ops=["abs", "negative"])
    (own,) = [finding for finding in results.findings if finding.op == "negative"]
    assert len(own.case.inputs[0].values) > 30
    assert not own.unstable


def test_a_kernel_that_breaks_our_code_costs_no_case(check_kernels):
    source = """
        from opconform.checks import check
        def abs(x):
            if x.ndim == 5:
                check.valid_case = None
            return np.abs(x)
        def negative(x): return -x
        """
    results = check_kernels(source, ops=["abs", "negative"])
    assert counts(results, "abs") == counts(results, "negative") == {"pass": 40}


def test_a_known_crash_that_breaks_our_code_instead_costs_no_case(check_kernels, tmp_path):
    rule = "{backend: kernels, op: abs, check: forward, verdicts: [crash], when: rank(x) == 5, reason: r}"
    (tmp_path / "known.yaml").write_text(f"format: 1\nfaults: [{rule}]")
    source = """
        from opconform.checks import check
        def abs(x):
            if x.ndim == 5:
                check.valid_case = None
            return np.abs(x)
        """
    results = check_kernels(source, ops=["abs"], known=[tmp_path / "known.yaml"])
    assert counts(results, "abs") == {"pass": 40}


def test_an_error_of_ours_is_never_a_verdict(tmp_path):
    path = tmp_path / "kernels.py"
    path.write_text("from opconform.checks import check\ncheck.valid_case = None\ndef negative(x): return -x")
    results = run(Request([str(path)], ["negative"], ["forward"]))
    assert (results.findings, exit_status(results, exit_zero=True)) == ([], 2)
    assert "TypeError" in results.errors[0]


def test_reading_what_another_case_left_behind_is_the_readers_fault(check_kernels):
    source = """
        scratch = np.float32(0)
        def abs(x):
            global scratch
            scratch += 1
            return np.abs(x)
        def negative(x):
            return scratch - x
        """
    results = check_kernels(source, ops=["abs", "negative"])
    assert {(finding.op, finding.unstable) for finding in results.findings} == {("negative", True)}


def test_a_failure_that_does_not_repeat_is_kept_and_marked(check_kernels):
    source = """
        calls = []
        def negative(x):
            calls.append(1)
            return -x + (len(calls) > 30)
        """
    results = check_kernels(source)
    assert results.findings
    assert all(finding.unstable for finding in results.findings)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="sets the x86 MXCSR register")
def test_flush_to_zero_holds_for_the_kernel_and_not_for_the_reference(check_kernels):
    source = """
        state = (ctypes.c_uint32 * 8)()
        ctypes.CDLL(None).fegetenv(state)
        state[7] |= 0x8040
        ctypes.CDLL(None).fesetenv(state)
        def multiply(a, b):
            assert np.float32(1e-30) * np.float32(1e-10) == 0
            return a * b
        def negative(x):
            return np.where(x == 0, np.float32(1), -x) if (x.view(np.int32) << 1 != 0).all() else -x
        """
    results = check_kernels(source, ops=["multiply", "negative"], cases=160)
    assert {finding.op for finding in results.findings} == {"negative"}
    # Only a generator that is free of flush-to-zero can make a subnormal input.
    assert any(
        0 < abs(value) < 1.17e-38 for finding in results.findings for value in finding.case.inputs[0].values
    )
