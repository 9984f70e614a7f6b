"""Kernels that take NumPy arrays and use a GPU by themselves. A stand-in plays the CUDA driver."""

import shutil
import subprocess
from dataclasses import replace

import pytest

from opconform.pipeline import Pipeline
from opconform.plan import Request
from opconform.runner import open_session
from opconform.workers.child import growth

DRIVER = """
static int status;
void access_illegally(void) { status = 700; }
int cuCtxSynchronize(void) { return status; }
"""
# The worker takes the file itself for the driver's device.
ON_A_GPU = """
import ctypes, os, time
from opconform.workers.child import gpu
gpu.DRIVER_FILES = (os.path.realpath(__file__),)
_device, _owner = open(__file__), os.getpid()
"""
ILLEGAL_ACCESS = """
_driver = ctypes.CDLL(os.path.join(os.path.dirname(__file__), gpu.CUDA_DRIVER))

def negative(x):
    assert os.getpid() == _owner
    if x.shape == (3,):
        _driver.access_illegally()
    return -x

def square(x):
    if _driver.cuCtxSynchronize():
        raise RuntimeError("an illegal memory access was encountered")
    return x * x
"""
HANG = """
LIMITS = {"negative": ["rank(x) == 1 and size(x) == 1"]}
def negative(x):
    time.sleep(60)
"""


def test_an_illegal_access_is_a_crash_of_its_own_case_alone(check_kernels, tmp_path):
    if not shutil.which("cc"):
        pytest.skip("it needs a C compiler")
    command = ["cc", "-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", "-o", "libcuda.so.1", "-xc", "-"]
    subprocess.run(command, input=DRIVER, text=True, cwd=tmp_path, check=True)
    (finding,) = check_kernels(ON_A_GPU + ILLEGAL_ACCESS).findings
    assert (finding.op, finding.verdict, finding.case.inputs[0].shape) == ("negative", "crash", [3])
    assert "the call broke the device: CUDA_ERROR_ILLEGAL_ADDRESS" in finding.message


def test_a_kernel_that_never_loads_cuda_passes(check_kernels):
    results = check_kernels(f"{ON_A_GPU}def negative(x): return -x")
    assert (results.findings, results.judged > 30) == ([], True)


def test_no_later_job_gives_a_hanging_op_time_to_compile(tmp_path):
    (path := tmp_path / "kernels.py").write_text(ON_A_GPU + HANG)
    with open_session(Request([str(path)], checks=["forward"], cases=1, jobs=3, timeout=0.1)) as session:
        session.launches["kernels"] = replace(session.launches["kernels"], compile_seconds=0.5)
        (finding,) = Pipeline(session.plan, session).check(session.plan.places, complete=False).findings
    assert "no answer in 0.1 s" in finding.message


def test_a_worker_on_a_gpu_has_room_for_libraries_that_load_late(monkeypatch):
    monkeypatch.setattr(growth, "GROWTH_BYTES", -growth.GPU_LIBRARY_BYTES // 2)
    assert [growth.Growth(on_gpu=on_gpu).too_much() for on_gpu in (False, True)] == [True, False]
