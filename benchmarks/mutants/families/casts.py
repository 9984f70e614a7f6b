"""Conversions between dtypes. PyTorch has neither `saturate` nor the dtypes of 4 bits."""

import numpy as np

from benchmarks.mutants.operators import IGNORED, Answer, Kernel
from opconform.cases.case import Case
from opconform.spec.dtypes import FLOAT_FORMATS, in_dtype


def _cast(case: Case) -> Answer:
    (x,), dtype = case.inputs, case.attrs["dtype"]
    if case.attrs.get("saturate") and dtype.startswith("float8"):
        largest = FLOAT_FORMATS[dtype].largest
        x = np.asarray(np.clip(x.astype(np.float64), -largest, largest))
    return [in_dtype(x, dtype)]


OWN_DTYPE_KERNELS: dict[tuple[str, str], Kernel] = {("cast", "forward"): _cast}
IDENTITIES = [("It applies only to float8, which has no gradient", "cast", "gradient", IGNORED, "saturate")]
