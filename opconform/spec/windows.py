"""The sizes of sliding windows. `pads` lists the start of each spatial axis, and then the end of each."""

from collections.abc import Sequence

from opconform.spec.dtypes import Shape


def window_spans(kernel: Sequence[int], dilations: Sequence[int]) -> Shape:
    """How many pixels lie from a window's first tap to its last, along each axis."""
    return tuple([(taps - 1) * dilation + 1 for taps, dilation in zip(kernel, dilations, strict=True)])


def padded_sizes(image: Sequence[int], pads: Sequence[int]) -> Shape:
    return tuple([pads[axis] + size + pads[len(image) + axis] for axis, size in enumerate(image)])


def window_counts(
    image: Sequence[int],
    kernel: Sequence[int],
    strides: Sequence[int],
    pads: Sequence[int],
    dilations: Sequence[int],
    ceil_mode: bool = False,
) -> Shape:
    """How many windows lie along each axis.

    With `ceil_mode`, the last may run past the padding, provided that it starts before the image ends.
    """
    spans, padded, counts = window_spans(kernel, dilations), padded_sizes(image, pads), []
    for axis, stride in enumerate(strides):
        steps, rest = divmod(padded[axis] - spans[axis], stride)
        if ceil_mode and rest and (steps + 1) * stride < pads[axis] + image[axis]:
            steps += 1
        counts.append(steps + 1)
    return tuple(counts)


def covered_sizes(
    counts: Sequence[int], spans: Sequence[int], strides: Sequence[int], pads: Sequence[int]
) -> Shape:
    """The least image that has so many windows along each axis."""
    reaches = [
        (count - 1) * stride + span for count, span, stride in zip(counts, spans, strides, strict=True)
    ]
    return padded_sizes(reaches, [-pad for pad in pads])
