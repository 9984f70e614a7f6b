"""The shipped known faults were found on particular cases, so the cases stay the same."""

import zlib

import pytest

from opconform.cases.generator import CaseId, valid_case
from opconform.cases.invalid import rule_breaker


@pytest.mark.parametrize(
    ("op", "check", "checksum"),
    [
        ("add", "forward", 3637044403),
        ("reduce_mean", "gradient", 3176529919),
        ("conv2d", "forward", 4091391316),
        ("concat", "invalid", 3247203197),
        ("pad", "invalid", 3636726050),
        ("conv2d", "invalid", 3380116066),
    ],
)
def test_shapes_and_attributes_stay_what_they_were(library, op, check, checksum):
    library = library.without(op, tuple(library[op].options))
    draw = rule_breaker if check == "invalid" else valid_case
    cases = filter(None, (draw(library, CaseId(0, op, check, "float32", index)) for index in range(140, 180)))
    facts = [([x.shape for x in c.inputs], c.attrs, sorted(c.omitted), c.values, c.broken) for c in cases]
    assert zlib.crc32(repr(facts).encode()) == checksum


@pytest.mark.parametrize(("seed", "checksum"), [(0, 419289165), (7, 656085350), (2**40, 3160525947)])
def test_elements_stay_what_they_were(library, seed, checksum):
    """Integers, since the last bit of a float may differ by CPU."""
    cases = (valid_case(library, CaseId(seed, "add", "forward", "int32", index)) for index in range(140, 180))
    assert zlib.crc32(repr([x.tolist() for case in cases for x in case.inputs]).encode()) == checksum
