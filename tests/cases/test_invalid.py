"""An invalid case breaks one rule, so that a finding says which check a library lacks."""

import random

import pytest

from opconform.cases.generator import CaseId, valid_case
from opconform.cases.invalid import also_broken_by, dtype_breaker, rule_breaker
from opconform.cases.library import open_library
from opconform.triage.shrink.neighbours import neighbour
from opconform.triage.shrink.shrinking import shrink

LIBRARY = open_library()
# The assumptions that are narrower than a rule, and so cannot hold where it is broken.
ENTAILED = {
    "kernel_positive": {"pads_below_kernel"},
    "strides_positive": {"output_padding_below_stride"},
    "depth_not_negative": {"depth_not_zero", "indices_in_range"},
    "shapes_broadcast": {"slope_no_larger"},
    "shapes_fit": {"same_shape"},
    "scale_fits": {"one_scale_per_element"},
    "has_heads": {"four_dims"},
    "one_row_per_token": {"rows_not_broadcast"},
    "has_lengths": {"four_dims"},
    "batches_fit": {"same_batch"},
    "mask_fits": {"masks_broadcast"},
    "bias_fits": {"masks_broadcast"},
    "one_length_per_item": {"lengths_in_range"},
    "one_shift_per_axis": {"lengths_match"},
    "not_scalar": {"matrices"},
    "p_not_negative": {"p_not_zero"},
    "levels_in_order": {"zero_point_is_a_level"},
    "has_spatial_axes": {"images_or_volumes", "several_elements"},
    "has_channels": {"has_spatial_axes"},
    "sizes_match": {"pairs_do_not_broadcast"},
}


def is_single(case):
    return also_broken_by(LIBRARY[case.op], case) <= ENTAILED.get(case.broken, set())


def draws(op, breaker, indices):
    return list(
        filter(None, (breaker(LIBRARY, CaseId(3, op, "invalid", LIBRARY[op].main_dtype, i)) for i in indices))
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "op", [op for op in LIBRARY if len({*LIBRARY[op].requires, *LIBRARY[op].assumes}) > 1]
)
def test_drawn_shrunk_and_neighbouring_cases_break_one_rule(op):
    spec, chance = LIBRARY[op], random.Random(0)
    drawn = draws(op, rule_breaker, range(8 * len(spec.requires))) + draws(op, dtype_breaker, range(3))
    assert {case.broken for case in drawn} >= set(spec.requires)
    donor = valid_case(LIBRARY, CaseId(3, op, "forward", spec.main_dtype, 9))
    tried = []
    for case in {case.broken: case for case in drawn}.values():
        shrink(spec, case, lambda each: tried.append(each) is None)
        tried.extend(filter(None, (neighbour(spec, case, donor, chance) for _ in range(3))))
    assert [case for case in drawn + tried if not is_single(case)] == []


def test_a_second_change_mends_what_the_first_broke_besides():
    past_the_end = [c for c in draws("layer_norm", rule_breaker, range(0, 40, 2)) if c.attrs["axis"] > 0]
    assert past_the_end
    assert {(case.inputs[1].shape, case.inputs[2].shape) for case in past_the_end} == {((), ())}


def test_a_rule_that_cannot_be_broken_alone_is_still_broken(tmp_path):
    (tmp_path / "own.yaml").write_text(
        "op: own\ndoc: Negates.\ntypes: {T: [floating]}\ninputs: {x: {dtype: T}}\n"
        "requires: {not_scalar: rank(x) >= 1, matrix: rank(x) == 2}\n"
        "outputs: {y: {dtype: T, shape: shape(x)}}\ndefine: {y: -x}\n"
    )
    library = open_library([tmp_path])
    case = rule_breaker(library, CaseId(0, "own", "invalid", "float32", 0))
    assert (case.broken, also_broken_by(library["own"], case)) == ("not_scalar", {"matrix"})
