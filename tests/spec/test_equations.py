import numpy as np
import pytest

from opconform.cases.given import given_case


def case_of(library, equation, *shapes):
    operands = [np.zeros(shape, np.float32) for shape in shapes]
    return given_case(library["einsum"], operands, {"equation": equation})


@pytest.mark.parametrize(
    ("equation", "shapes"),
    [
        ("->", [()]),
        ("bA", [(2, 3)]),
        (" i j , j k ", [(2, 3), (3, 4)]),
        ("i...j,...j", [(2, 5, 1, 3), (4, 3)]),
        ("...ii->i...", [(0, 3, 3)]),
    ],
)
def test_the_shape_of_the_result_is_numpys(library, equation, shapes):
    wanted = np.einsum(equation, *map(np.zeros, shapes)).shape
    assert case_of(library, equation, *shapes).outputs[0].shape == wanted


@pytest.mark.parametrize(
    ("equation", "rule"),
    [
        ("i..j", "well_formed"),
        ("...i...", "well_formed"),
        ("ij->i,j", "well_formed"),
        ("i1", "well_formed"),
        ("ij,j", "term_for_each_operand"),
        ("i", "ranks_match"),
        ("ijk...", "ranks_match"),
        ("ij->ii", "output_letters_distinct"),
        ("ij->k", "output_letters_known"),
        ("ii", "sizes_match"),
    ],
)
def test_a_bad_equation_breaks_its_rule(library, equation, rule):
    assert case_of(library, equation, (2, 3)).broken == rule
