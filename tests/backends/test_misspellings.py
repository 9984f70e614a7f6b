import pytest

from opconform.backends.misspellings import misspellings


def meant(source, library):
    names = {}
    exec(source, names)
    kernels = {f"{op}{suffix}" for op in library for suffix in ("", "_vjp")}
    return [right for _, _, right in misspellings(source.encode(), names, kernels)]


@pytest.mark.parametrize(
    ("source", "right"),
    [
        ("DTYPE = ['float32']", "DTYPES"),
        ("dtypes: list = ['float32']", "DTYPES"),
        ("CONVENTION = {}", "CONVENTIONS"),
        ("def exp_vpj(): pass", "exp_vjp"),
        ("def epx_vjp(): pass", "exp_vjp"),
        ("def logsoftmax(): pass", "log_softmax"),
        ("Softmax = lambda: 0", "softmax"),
        ("if True:\n    def sofmax(): pass", "softmax"),
    ],
)
def test_a_slip_is_found(library, source, right):
    assert meant(source, library) == [right]


@pytest.mark.parametrize(
    "source",
    [
        "DTYPE = 'float32'",
        "LIMIT = 88.0",
        "dtypes = ['float32']\nDTYPES = dtypes",
        "DTYPE = ['float32']\ndef exp(x): return x.astype(DTYPE[0])",
        "def exp(x): pass\ndef epx(x): pass",
        "def f():\n    dtypes = []",
        "class Softmax: pass",
        *(
            f"def {name}(): pass"
            for name in ("exp_jvp", "exp_", "_exp", "sinc", "conv4d", "logical_nor", "main")
        ),
    ],
)
def test_a_helper_is_left_alone(library, source):
    assert meant(source, library) == []
