"""Fake quantisation, which is all the quantisation that ND4J has."""

from opconform.backends.nd4j.binding import Args, Custom, Nd4jBinding, bind
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import Array


def _args(
    x: Array, low: Array, high: Array, num_bits: int | None = None, narrow_range: bool | None = None
) -> Args:
    return Args([x, low, high], i=[num_bits], b=[narrow_range])


def _fake_quantize(name: str, limit: Limit) -> Nd4jBinding:
    return bind("fake_quantize_min_max", ("float32", "float64"), Custom(name, _args), limits=(limit,))


def _lacks_ranges(call: Call) -> bool:
    x, *ends = call.inputs
    return any(end.ndim == 0 or (end.shape != x.shape[-1:] and not call.broken) for end in ends)


BINDINGS = (
    _fake_quantize(
        "fake_quant_with_min_max_vars", Limit("the op takes one range", lambda call: call.inputs[1].size != 1)
    ),
    _fake_quantize(
        "fake_quant_with_min_max_vars_per_channel",
        Limit("the op takes a range for each channel", _lacks_ranges),
    ),
)
