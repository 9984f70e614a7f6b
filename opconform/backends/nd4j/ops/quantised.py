"""Fake quantisation, which is all the quantisation that ND4J has."""

from opconform.backends.nd4j.binding import Args, Custom, Nd4jBinding, bind
from opconform.backends.protocol import Limit
from opconform.spec.dtypes import Array


def _args(
    x: Array, low: Array, high: Array, num_bits: int | None = None, narrow_range: bool | None = None
) -> Args:
    return Args([x, low, high], i=[num_bits], b=[narrow_range])


def _fake_quantize(name: str, rank: int, reason: str) -> Nd4jBinding:
    limit = Limit(reason, lambda call: call.inputs[1].ndim != rank)
    return bind("fake_quantize_min_max", ("float32", "float64"), Custom(name, _args), limits=(limit,))


BINDINGS = (
    _fake_quantize("fake_quant_with_min_max_vars", 0, "the op takes one range"),
    _fake_quantize("fake_quant_with_min_max_vars_per_channel", 1, "the op takes a range for each channel"),
)
