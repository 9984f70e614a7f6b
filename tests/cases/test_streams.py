"""The shipped known faults were found on particular cases, so the quick generators give the usual numbers."""

import random
import zlib

import numpy as np
import pytest

from opconform.cases.chooser import Chance
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.invalid import rule_breaker
from opconform.cases.seeding import BLOCK, generator
from opconform.cases.values import Filler


@pytest.mark.parametrize("seed", [0, 7, 2**32 - 1, 2**32, 2**70])
def test_a_case_is_seeded_as_numpy_would_seed_it(seed):
    for index, attempt in ((0, 0), (BLOCK - 1, 10), (BLOCK, 0), (10**12 + 3, 30)):
        usual = np.random.default_rng([seed, zlib.crc32(f"add forward int8 {index}".encode()), attempt])
        ours = generator(seed, "add forward int8", index, attempt)
        assert ours.bit_generator.state == usual.bit_generator.state


def test_chance_gives_what_random_gives():
    ours, usual = Chance("exp forward 3"), random.Random("exp forward 3")
    for size in range(1, 40):
        options, shuffled, expected = range(size), list(range(size)), list(range(size))
        assert ours.randint(-2, size) == usual.randint(-2, size)
        assert ours.among(options, 3) == [usual.choice(options) for _ in range(3)]
        for count in (0, 1, size // 2, size):
            assert ours.distinct(options, count) == usual.sample(options, count)
        ours.shuffle(shuffled)
        usual.shuffle(expected)
        assert shuffled == expected


def test_integers_are_those_of_numpy():
    filler, usual = Filler(np.random.default_rng(1), 0.0), np.random.default_rng(1)
    for count in (0, 1, 33):
        assert filler.integers(-5, 9, count).tolist() == usual.integers(-5, 9, count).tolist()


@pytest.mark.parametrize(
    ("op", "check", "checksum"),
    [
        ("add", "forward", 3637044403),
        ("reduce_mean", "gradient", 3176529919),
        ("conv2d", "forward", 4091391316),
        ("concat", "invalid", 274040774),
        ("pad", "invalid", 3636726050),
        ("conv2d", "invalid", 3380116066),
    ],
)
def test_shapes_and_attributes_stay_what_they_were(library, op, check, checksum):
    draw = rule_breaker if check == "invalid" else valid_case
    cases = filter(None, (draw(library, CaseId(0, op, check, "float32", index)) for index in range(140, 180)))
    facts = [([x.shape for x in c.inputs], c.attrs, sorted(c.omitted), c.values, c.broken) for c in cases]
    assert zlib.crc32(repr(facts).encode()) == checksum
