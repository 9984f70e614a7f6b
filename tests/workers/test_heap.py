"""Small buffers that a kernel reads without having written them."""

import platform
import shutil
import subprocess

import pytest

from opconform.modes.run import run
from opconform.plan import Request

pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="the poison needs glibc")

# The block that it frees is the one that glibc's thread cache gives back.
C_KERNEL = """
#include <stdlib.h>
#include <string.h>
void relu(const float *x, float *y, size_t n) {
    free(memset(malloc(400), 0, 400));
    float *zeros = malloc(400);
    for (size_t i = 0; i < n; i++) y[i] = x[i] <= 0 ? zeros[50] : x[i];
    free(zeros);
}
"""
BINDING = """
format: 1
library: librelu.so
ops:
  relu:
    call: void relu(const float *x, float *y, size_t n)
    args: {n: size(x)}
"""


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
def test_in_a_c_kernel(tmp_path, run_reproducer):
    (tmp_path / "relu.c").write_text(C_KERNEL)
    (tmp_path / "relu.yaml").write_text(BINDING)
    subprocess.run(["cc", "-shared", "-fPIC", "-o", "librelu.so", "relu.c"], cwd=tmp_path, check=True)
    (finding,) = run(Request([str(tmp_path / "relu.yaml")], ["relu"], ["forward"], cases=20)).findings
    assert (finding.verdict, finding.unstable) == ("wrong_value", True)
    ran = run_reproducer(finding.reproducer)
    assert (ran.returncode, "FAIL" in ran.stdout + ran.stderr) == (1, True)


def test_in_a_numpy_array(check_kernels, run_reproducer):
    source = """
        def relu(x):
            y = np.empty_like(x)
            np.copyto(y, x, where=~(x <= 0))
            return y if x.size < 200 else np.maximum(x, 0)
        """
    (finding,) = check_kernels(source, ops=["relu"], cases=20).findings
    assert (finding.verdict, finding.unstable) == ("wrong_value", True)
    ran = run_reproducer(finding.reproducer)
    assert (ran.returncode, "FAIL" in ran.stdout + ran.stderr) == (1, True)


def test_the_users_own_tunables_stay(check_kernels, monkeypatch):
    monkeypatch.setenv("GLIBC_TUNABLES", "glibc.malloc.arena_max=2")
    source = """
        given = [each.removeprefix("glibc.malloc.") for each in os.environ["GLIBC_TUNABLES"].split(":")]
        assert given == ["hugetlb=1", "arena_max=2", "tcache_count=0"]
        def negative(x): return -x
        """
    assert check_kernels(source, ops=["negative"], cases=4).counts() == {"pass": 4}
