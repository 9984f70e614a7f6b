"""Groups of dtypes that many of LiteRT's kernels take."""

from opconform.spec.dtypes import DTYPES, SIGNED

FLOAT32 = ("float32",)
FLOATS = ("float16", "float32")
WITH_BFLOAT16 = (*FLOATS, "bfloat16")
# To most kernels these are quantised numbers. They are bound as integers only where that comes to the same.
LEVELS = ("int8", "uint8")
NUMBERS = ("float32", *SIGNED, "uint8")
COMMON = (*WITH_BFLOAT16, *SIGNED, "uint8", "bool")


def all_but(*lacking: str) -> tuple[str, ...]:
    return tuple(dtype for dtype in DTYPES if dtype not in lacking)
