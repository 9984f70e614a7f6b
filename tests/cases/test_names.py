import json
from dataclasses import asdict

import msgspec
import pytest

from opconform.cases.generator import CaseId, valid_case
from opconform.cases.names import names_of, names_of_record
from opconform.cases.records import MOST_RECORDED, case_data
from opconform.results.model import CaseData
from opconform.spec.tensor import Tensor


def shown(value):
    if isinstance(value, tuple):
        return [shown(item) for item in value]
    return repr((value, value.data.tolist()) if isinstance(value, Tensor) else value)


@pytest.mark.parametrize("op", ["clip", "concat", "pad", "split", "softmax_grad", "top_k", "raster"])
def test_a_condition_sees_the_same_in_a_case_and_in_its_record(library, op):
    spec = library[op]
    choices = [name for name, attribute in spec.attrs.items() if attribute.choices]
    for index in range(20):
        case = valid_case(
            library, CaseId(0, op, "gradient" if spec.gradient else "forward", "float32", index)
        )
        # A larger tensor is recorded without its values.
        if any(x.size > MOST_RECORDED for x in (*case.inputs, *case.dy)):
            continue
        stored = json.dumps(asdict(case_data(spec, case)), allow_nan=False)
        recorded = names_of_record(msgspec.json.decode(stored, type=CaseData), choices)
        for name, value in names_of(spec, case).items():
            # Only `draw` can read an extension's name.
            if name not in spec.extensions:
                assert shown(recorded[name]) == shown(value), name
