"""Which plain kernels belong to which build of libnnacl.

The CPU that a build is for decides which kernels it has, and how it packs their operands. A route for another
CPU is left out, so a build loses nothing by lacking it.
"""

import ctypes

from opconform.backends.bindings.outline import RouteOutline

# A symbol that tells each kind of build. No route calls one, so a build that drops a kernel is still told.
AVX_MARK = "MatVecMulAvxFp32"
ARM64_MARK = "Transpose8X8Fp32Arm64"
# The LSTM of one sequence takes its state's weights packed in an AVX build, and as they are in any other.
AVX_PACKING = "RowMajor2Col32Major"
NO_PACKING = "/unpacked r"
ARM64_KERNELS = {
    "RowMajor2Col12MajorOpt",
    "RowMajor2Row12MajorOpt",
    "MatVecMulFp32Neon64",
    "GemmIsNotPackByRow",
}


def suits_the_build(library: ctypes.CDLL, route: RouteOutline) -> bool:
    symbols = {call.symbol for call in route.calls}
    if symbols & ARM64_KERNELS:
        return hasattr(library, ARM64_MARK)
    if AVX_PACKING in symbols:
        return hasattr(library, AVX_MARK)
    if route.name.endswith(NO_PACKING):
        return not hasattr(library, AVX_MARK)
    return True
