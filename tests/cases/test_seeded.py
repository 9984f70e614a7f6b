import ml_dtypes
import numpy as np
import pytest

from opconform.backends.reproducers.seeds import GENERATOR, input_literal
from opconform.cases.case_text import case_file_text
from opconform.cases.files import read_case_file
from opconform.cases.seeded import Seeded, ordinary, seed_of, whole_numbers
from opconform.spec.dtypes import DTYPES, NUMPY_DTYPES
from opconform.spec.errors import SpecError


@pytest.fixture
def read(library, tmp_path):
    def read(text):
        (tmp_path / "case.yaml").write_text(text)
        return read_case_file(tmp_path / "case.yaml", library).case

    return read


def test_a_seed_gives_the_documented_hash():
    def element(i):
        h = (i + 7 * 0x9E3779B9) % 2**32
        h = (h ^ h >> 16) * 0x85EBCA6B % 2**32
        h = (h ^ h >> 13) * 0xC2B2AE35 % 2**32
        return -2 + 4 * (h ^ h >> 16) / 2**32

    x = Seeded(7, tail=4).array("float64", (2, 20_000))
    assert [x[0, 0], x[1, 19_998], x[1, -1]] == [element(0), element(39_998), 4 * element(39_999)]


@pytest.mark.parametrize("dtype", DTYPES)
def test_a_reproducer_restates_it(dtype):
    seeded, names = ordinary(2**32 - 1, dtype), {"np": np}
    seeded = Seeded(seeded.seed, seeded.low, seeded.high, 1 if dtype == "bool" else 4)
    exec(GENERATOR, names)
    restated = names["seeded"](
        seeded.seed, seeded.low, seeded.high, seeded.tail, (3, 70, 2), NUMPY_DTYPES[dtype]
    )
    assert restated.dtype == NUMPY_DTYPES[dtype]
    assert seed_of(restated, [Seeded(1), seeded]) is seeded


def test_a_sparse_tensor_has_a_few_whole_numbers_and_its_last_slice():
    seeded, names = whole_numbers(5, (40, 1000), sparse=True), {"np": np}
    x = seeded.array("bfloat16", (40, 1000))
    assert set(x.astype(float).flat) == set(range(-3, 4))
    assert 5 < np.count_nonzero(x[:, :-1]) / 40 < 12 and np.count_nonzero(x[:, -1]) > 25
    exec(GENERATOR, names)
    restated = eval(input_literal(x, (seeded,)), {**names, "ml_dtypes": ml_dtypes})
    assert restated.tobytes() == x.tobytes()


def test_a_case_file_keeps_its_seeds_and_its_earlier_call(library, read):
    case = read(
        "op: exp\ndtype: bfloat16\ninputs: {x: {shape: [300, 300], seed: 1, low: 0.1, tail: 8}}\n"
        "dy: {shape: [300, 300], seed: 2, whole: true, one_in: 9}\nearlier: {x: {shape: [300, 300], seed: 3}}"
    )
    text = case_file_text(library["exp"], case, "gradient")
    again = read(text)
    assert len(text) < 450 and "format: 2" in text
    for part in ("inputs", "dy", "earlier"):
        assert getattr(again, part)[0].tobytes() == getattr(case, part)[0].tobytes()


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("inputs: {x: {seed: 1}}", "needs a 'shape'"),
        ("inputs: {x: {shape: [2], seed: -1}}", "uint32 cannot hold -1"),
        ("inputs: {x: {shape: [2], seed: 1, values: 1}}", "neither 'values' nor 'file'"),
        ("inputs: {x: {shape: [2], values: 1, low: 0}}", "belongs to a tensor with a 'seed'"),
        ("inputs: {x: {shape: [2], seed: 1, low: 3}}", "must be in order"),
        ("inputs: {x: {shape: [2], seed: 1, high: nan}}", "must be in order"),
        ("inputs: {x: {shape: [2], seed: 1, dtype: int8, high: 200}}", "range of int8"),
        ("inputs: {x: {shape: [2], seed: 1, one_in: 0}}", "at least 1"),
        ("inputs: {x: [1, 2]}\nearlier: {x: [1]}", "dtypes and shapes of 'inputs'"),
        ("inputs: {x: [1, 2]}\nsame_tensor: true", "two equal inputs"),
    ],
)
def test_a_mistake_is_named(read, text, problem):
    with pytest.raises(SpecError, match=problem):
        read(f"op: negative\n{text}")
