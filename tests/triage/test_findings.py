import pytest

from opconform.modes.run import run
from opconform.plan import Request


def test_a_crash_shrinks_too(check_kernels):
    source = "def negative(x): return ctypes.string_at(0) if x.size > 11 else -x"
    (finding,) = check_kernels(source, cases=60).findings
    assert (finding.case.inputs[0].values, finding.when) == ([0] * 12, "only when x has 12 elements or more")
    assert not finding.unstable


@pytest.mark.slow
def test_a_hang_shrinks_too(check_kernels):
    source = """
        def negative(x):
            while x.ndim > 2:
                pass
            return -x
        """
    (finding,) = check_kernels(source, timeout=1).findings
    assert (finding.verdict, finding.case.inputs[0].shape) == ("timeout", [1, 1, 1])


def test_unwritten_memory_is_marked_unstable_and_its_elements_are_marked_wrong(check_kernels):
    source = """
        def abs(x):
            y = np.empty(x.size + 2000, x.dtype)[1000 : 1000 + x.size]
            y[:2] = np.abs(x).ravel()[:2]
            return y.reshape(x.shape)
        """
    (finding,) = check_kernels(source, cases=100).findings
    assert (finding.unstable, finding.condition, finding.got[0].wrong) == (True, "size(x) >= 3", [2])


def test_a_finding_has_the_other_backends_answers_and_a_reproducer(tmp_path, run_reproducer):
    sources = {
        "bad": "def negative(x): return x",
        "good": "def negative(x): return -x",
        "none": "def exp(x): pass",
    }
    for name, source in sources.items():
        (tmp_path / f"{name}.py").write_text(source)
    results = run(Request([str(tmp_path / f"{name}.py") for name in sources], ["negative"], cases=20))
    (finding,) = results.findings
    answers = [(other.backend, other.verdict, [y.values for y in other.got]) for other in finding.others]
    assert answers == [("good", "pass", [[-1]]), ("none", "unsupported", [])]
    assert run_reproducer(finding.reproducer).returncode == 1
    (tmp_path / "bad.py").write_text(sources["good"])
    assert run_reproducer(finding.reproducer).returncode == 0


@pytest.mark.slow
def test_a_kernel_that_needs_its_other_threads_gets_true_verdicts_after_a_crash(check_kernels):
    source = """
        from concurrent.futures import ThreadPoolExecutor
        pool = ThreadPoolExecutor(1)
        pool.submit(int).result()
        def negative(x):
            return os.abort() if x.ndim == 0 else pool.submit(np.negative, x).result()
        """
    results = check_kernels(source, ops=["negative"])
    assert [(finding.verdict, finding.case.inputs[0].shape) for finding in results.findings] == [
        ("crash", [])
    ]
    assert sum(results.counts().values()) == 40
    assert results.counts()["pass"] > 30


def test_a_kernel_cannot_take_all_memory(check_kernels):
    (finding,) = check_kernels(
        "def negative(x): return -x if x.ndim else np.empty(1 << 32, np.uint8)"
    ).findings
    assert (finding.verdict, "MemoryError" in finding.message) == ("rejected", True)
