"""Kernels that take another library's arrays. CPU tensors take the same path as those on a GPU."""

from threading import Event

import numpy as np
import pytest

from opconform.backends import registry
from opconform.backends.protocol import Call, CorruptedError, RefusedError, Setup, UnavailableError
from opconform.backends.python_arrays import Placement
from opconform.cases.given import given_case
from opconform.checks import Trial
from opconform.modes.run import run
from opconform.plan import Request
from opconform.workers import Launch, Reproduce, Supervisor

pytestmark = pytest.mark.slow
# Its device reports an error late and then stays broken, as CUDA does, and does not survive a fork.
LIKE_CUDA = """
import os, resource, time
import torch

ARRAYS, DEVICE = "torch", "cpu"
DTYPES, LAYOUTS = ["float32", "bfloat16"], ["c", "view"]
_owner, _errors = os.getpid(), []

def _synchronize():
    if _errors:
        raise RuntimeError("CUDA error: an illegal memory access was encountered")

torch.cpu.synchronize = _synchronize

def negative(x):
    assert os.getpid() == _owner
    assert resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY
    if x.shape == (3,):
        _errors.append(x)
    return -x

def square_vjp(dy, x):
    return (2 * x * dy,)

def split(x, sizes, axis):
    return list(torch.split(x, sizes, axis))

def abs(x):
    time.sleep(float(x[0]))
    return x.abs()

def exp(x):
    x.as_strided([x.numel() + 1], [1])[-1] = 0
    return x.exp()
"""


@pytest.fixture(scope="module")
def kernels(tmp_path_factory, describe):
    describe("torch")
    (path := tmp_path_factory.mktemp("device") / "kernels.py").write_text(LIKE_CUDA)
    return str(path)


@pytest.fixture(scope="module")
def supervisor():
    supervisor = Supervisor(0.3, Event())
    yield supervisor
    supervisor.close()


def trial_of(library, op, values):
    return Trial(given_case(library[op], [np.array(values, np.float32)], {}, []), "forward", op)


def started(tmp_path, library, source):
    (path := tmp_path / "kernels.py").write_text(source)
    return {route.name: route for route in registry.start(str(path), Setup(), library).routes}


def test_right_kernels_pass_in_each_dtype_and_layout(kernels):
    results = run(Request([kernels], ["square", "split"], ["forward", "gradient"], cases=20, jobs=1))
    assert (results.findings, results.errors) == ([], [])
    assert results.counts(check="gradient")["pass"] > 100 < results.counts(check="forward")["pass"]


def test_a_write_past_an_input_is_seen_by_the_run_and_its_reproducer(
    kernels, library, supervisor, run_reproducer
):
    trial = trial_of(library, "exp", [1, 2])
    assert supervisor.replay_one(Launch(kernels), trial, False).outcome(None).verdict == "corrupted"
    done = run_reproducer(supervisor.worker(Launch(kernels)).reproduce(Reproduce(trial, "fault")))
    assert (done.returncode, "memory beside it" in done.stderr) == (1, True)


def test_a_late_error_is_charged_to_its_case_and_no_worker_is_forked(kernels, library, supervisor):
    trials = [trial_of(library, "negative", [1] * length) for length in (2, 3, 4)]
    outcomes = [supervisor.replay_one(Launch(kernels), each, forked=True).outcome(None) for each in trials]
    assert [each.verdict for each in outcomes] == ["pass", "crash", "pass"]
    assert "the call broke the device: CUDA error: an illegal memory access" in outcomes[1].message


def test_a_call_has_time_to_compile_until_its_op_has_hung(kernels, library, supervisor):
    launch = Launch(kernels, compile_seconds=2)
    trials = [trial_of(library, "abs", [seconds]) for seconds in (1, 60, 1)]
    verdicts = [supervisor.replay_one(launch, each, False).outcome(None).verdict for each in trials]
    assert verdicts == ["pass", "timeout", "timeout"]


def test_one_tensor_stays_one_and_a_changed_input_is_seen(tmp_path, library, describe):
    describe("torch")
    source = "ARRAYS = 'torch'\ndef add(a, b): return a + (a is b)\ndef exp(x): return x.exp_()"
    routes, x = started(tmp_path, library, source + "\ndef abs(x): raise ValueError"), np.ones((), np.float32)
    assert routes["add"].run(Call((x, x)))[0] == 2
    assert routes["add"].run(Call((x, x.copy())))[0] == 1
    with pytest.raises(CorruptedError):
        routes["exp"].run(Call((x,)))
    with pytest.raises(RefusedError):
        routes["abs"].run(Call((x,)))


def test_an_empty_tensor_has_the_strides_that_pytorch_would_give_it(tmp_path, library, describe):
    describe("torch")
    source = "import torch\nARRAYS = 'torch'\ndef exp(x): return torch.tensor(x.stride())"
    (strides,) = started(tmp_path, library, source)["exp"].run(Call((np.ones((2, 0, 3), np.float32),)))
    assert strides.tolist() == [3, 3, 1]


def test_probes_share_a_damaged_worker_and_no_other_job_gets_it(kernels, library, supervisor):
    launch, trial = Launch(kernels), trial_of(library, "exp", [1, 2])
    worker = supervisor.worker(launch)
    verdicts = [supervisor.probe_on_device(launch, trial).outcome(None).verdict for _ in range(2)]
    assert (verdicts, worker.alive) == (["corrupted"] * 2, True)
    assert supervisor.worker(launch) is not worker


def test_a_gpu_gets_a_bad_axis_but_no_bad_index(library):
    def is_limited(device, rule):
        limits = Placement("torch", device).limits(library["take"])
        return any(limit.applies(Call((), broken=rule)) for limit in limits)

    rules = library["take"].requires
    assert [rule for rule in rules if is_limited("cuda:1", rule)] == ["indices_in_range"]
    assert not any(is_limited("cpu", rule) for rule in rules)


def test_jax_gets_no_index_that_it_would_cut_down(library, needs):
    needs("jax")
    import jax  # noqa: F401

    (limit,) = Placement("jax", "cpu").limits(library["take"])
    assert [limit.applies(Call((np.array([index]),))) for index in (-1, 2**32)] == [False, True]


def test_a_tensor_from_a_file_without_arrays_gets_a_hint(check_kernels):
    source = """
        class Tensor:
            __dlpack__ = None
        def negative(x):
            return Tensor()
    """
    assert "name its library in ARRAYS" in check_kernels(source, cases=2).findings[0].message


def test_jax_is_not_blamed_for_its_narrow_indices(check_kernels, needs):
    needs("jax")
    source = """
        import jax
        ARRAYS = "jax"
        LIMITS = {"argmax": ["rank(x) == 1 and size(x) == 4"]}
        def argmax(x, axis, keepdims):
            assert isinstance(x, jax.Array) and not jax.config.jax_enable_x64
            return x.argmax(axis, keepdims=keepdims)
    """
    results = check_kernels(source, cases=10)
    assert (results.findings, results.judged > 5) == ([], True)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("ARRAYS = 'troch'", "did you mean 'torch'"),
        ("ARRAYS = 'torch'\nDEVICE = 'gpu7'", "DEVICE: torch cannot use the device 'gpu7'"),
        ("ARRAYS = 'torch'\nDTYPES = ['float4_e2m1fn']", "DTYPES: torch has no float4"),
        ("ARRAY = 'torch'", "did you mean 'ARRAYS'"),
    ],
)
def test_a_wrong_declaration_is_named(tmp_path, library, describe, lines, message):
    describe("torch")
    with pytest.raises(UnavailableError, match=message):
        started(tmp_path, library, f"{lines}\ndef exp(x): return x.exp()")


def test_torch_runs_its_table_on_a_named_device(describe, library, supervisor, run_reproducer):
    describe("torch")
    setup = Setup.of({"torch-device": "cpu"})
    results = run(Request(["torch"], ["where", "split", "one_hot"], cases=8, setup=setup, jobs=1))
    assert (results.findings, results.errors, results.judged > 100) == ([], [], True)
    trial = trial_of(library, "exp", [1, 2])._replace(route="exp/cpu")
    done = run_reproducer(supervisor.worker(Launch("torch", setup)).reproduce(Reproduce(trial, "fault")))
    assert done.returncode == 0, done.stderr


def test_a_row_on_cuda_has_the_dtypes_and_sums_of_cudas_kernel(describe, library):
    describe("torch")
    from opconform.backends.torch import binding, device

    def row(op):
        return device.on_cuda(binding.TorchBinding(op, op, abs, ("float16", "int8", "uint32")))

    assert (row("matmul").dtypes, row("roll").dtypes) == (("float16",), ("float16", "int8"))
    assert [route.accumulator for route in binding.routes(row("scatter_nd"))] == ["float32", "input"]
    assert {*device.NO_WIDE_UNSIGNED, *device.NARROW_SUMS} <= set(library)
