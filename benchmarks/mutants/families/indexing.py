"""Gathers, scatters, and ops that filter or make a tensor. PyTorch has a correct kernel for each."""

from benchmarks.mutants.operators import IGNORED

IDENTITIES = [
    ("The attribute only reshapes the cotangent", "flatten", "gradient", IGNORED, "*"),
]
