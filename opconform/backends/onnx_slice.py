"""Where ONNX's Slice differs from Python's slices, for any library that follows it."""

from opconform.backends.protocol import Call, Limit


def _starts_before_the_first(call: Call) -> bool:
    axes = zip(call.inputs[0].shape, call.attrs["starts"], call.attrs["steps"], strict=False)
    return any(step < 0 < length and start < -length for length, start, step in axes)


CLAMPED_START = Limit(
    "going backwards, Slice clamps its start to the first element", _starts_before_the_first
)
