"""Normalisation."""

from tests.backends.torch.faults import Fault

FAULTS = tuple(
    Fault("instance_norm_no_samples", "instance_norm", check, "rejected", lambda case: case.empty)
    for check in ("forward", "gradient")
)
