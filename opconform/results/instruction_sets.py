"""The names by which a known fault says which CPUs it holds on."""

from collections.abc import Collection

# By the widest vector instructions that a CPU has.
FAMILIES = {"sse": "x86", "avx2": "x86", "avx512": "x86", "neon": "arm", "sve": "arm"}
# Without VNNI, x86 kernels multiply bytes with an instruction that saturates.
NO_VNNI = "no_vnni"
ISA_NAMES = (*dict.fromkeys(FAMILIES.values()), *FAMILIES, NO_VNNI)


def isa_names(isa: str, features: Collection[str] = ()) -> set[str]:
    """All of `ISA_NAMES` that such a CPU answers to."""
    names = {isa, FAMILIES[isa]} if isa in FAMILIES else set()
    if isa in ("avx2", "avx512") and not any("vnni" in feature for feature in features):
        names.add(NO_VNNI)
    return names
