"""Naming two builds or two CPUs, so that a reader sees how they differ."""

from opconform.results.model import BackendData, Processor


def build_text(backend: BackendData) -> str:
    details = ", ".join(f"{name} {value}" for name, value in backend.details.items())
    return f"{backend.name} {backend.version}" + (f" ({details})" if details else "")


def processor_text(cpu: Processor, other: Processor) -> str:
    """With the features that the other lacks."""
    own = " ".join(feature for feature in cpu.features if feature not in other.features)
    vectors = (cpu.isa or "no known vector instructions") + (f"; also {own}" if own else "")
    return f"{cpu.model or 'an unnamed CPU'} ({vectors})"
