import numpy as np
import pytest

from opconform.judge.wording import against_bound
from opconform.reference.value import Value


@pytest.mark.parametrize(
    ("got", "low", "high", "message"),
    [
        (3, 0.9, 1.1, "y is 3.0, expected 1.0 ± 0.1"),
        (0, 0.25, 9, "y is 0, expected 0.25 to 9"),
        (1.1098, 0.8904, 1.1096, "y is 1.1098, expected 0.8904 to 1.1096"),
    ],
)
def test_the_bound_that_is_shown_leaves_out_the_wrong_value(got, low, high, message):
    assert against_bound("y", np.array(got, np.float32), Value("float32", 1.0, low, high), 0) == message
