import numpy as np

from opconform.cases.chooser import WALK
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.series.registry import further_case, further_of
from opconform.spec.windows import padded_sizes, window_counts, window_spans


def test_the_walk_reaches_each_way_for_ceil_mode_to_end_an_axis(library):
    ends = set()
    for index in range(WALK):
        case = valid_case(library, CaseId(0, "max_pool2d", "forward", "float32", index))
        image, attrs = case.inputs[0].shape[2:], {"dilations": (1, 1), "ceil_mode": False, **case.attrs}
        window = [attrs[name] for name in ("kernel_shape", "strides", "pads", "dilations")]
        spare = np.subtract(padded_sizes(image, attrs["pads"]), window_spans(window[0], window[3]))
        added = np.subtract(case.outputs[0].shape[2:], window_counts(image, *window))
        if attrs["ceil_mode"]:
            ends |= set(zip(spare < 0, spare % attrs["strides"] > 0, added, strict=True))
    # A short last window, one that would start beyond the image, and one that is wider than the image.
    assert {(False, True, 1), (False, True, 0), (True, True, 1)} <= ends


def test_the_real_layers_have_a_vocoders_upsampling_and_dilations(library):
    op = "conv1d_transpose"
    (large,) = (
        each for each in further_of(library, library[op], "forward", ["float32"]) if "large" in each.series
    )
    cases = [
        further_case(library, CaseId(0, op, large.series, "float32", i)) for i in range(large.systematic)
    ]
    assert any(case.inputs[1].shape[::2] == (256, 16) and case.attrs["strides"] == (8,) for case in cases)
    assert any(case.attrs["dilations"] == (12,) for case in cases)
