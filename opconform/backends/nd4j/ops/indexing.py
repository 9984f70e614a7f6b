"""Scatters that add, and ops that filter, repeat, regroup or make a tensor."""

from collections.abc import Iterator, Sequence

from opconform.backends.nd4j.arguments import ints
from opconform.backends.nd4j.binding import NUMBERS, Args, Custom, Graph, Nd4jBinding, bind
from opconform.backends.nd4j.ops.movement import negative_indices, pad_pairs, vector
from opconform.backends.nd4j.representation import CHANNELS_LAST, AxisMove, Representation
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import DTYPES, FLOATS, SIGNED, Array


def _is_not_one_block_size(call: Call) -> bool:
    sizes = call.attrs["block_shape"]
    return len(sizes) != 2 or sizes[0] != sizes[1] or sizes[0] == 1


def _blocks(op: str, class_name: str, widths: str) -> Iterator[Nd4jBinding]:
    def any_blocks(x: Array, block_shape: Sequence[int], **attrs: Sequence[int]) -> Args:
        return Args([x, vector(block_shape), pad_pairs(attrs[widths])])

    def square_blocks(x: Array, block_shape: Sequence[int], **attrs: Sequence[int]) -> Args:
        return Args([x, pad_pairs(attrs[widths])], i=block_shape[:1])

    def node(x: Array, block_shape: Sequence[int], **attrs: Sequence[int]) -> tuple[object, ...]:
        return x, ints(block_shape), *map(ints, pad_pairs(attrs[widths]).tolist())

    held = Representation({0: CHANNELS_LAST}, CHANNELS_LAST)
    pairs = Limit("widths are two pairs", lambda call: len(call.attrs[widths]) != 4)
    any_rank = Limit("any number of axes may follow the image", lambda call: call.inputs[0].ndim != 4)
    yield bind(op, DTYPES, Custom(f"{op}_nd", any_blocks), limits=(pairs, any_rank), held=held)
    yield bind(
        op,
        DTYPES,
        Custom(op, square_blocks),
        Graph(f"impl.transforms.custom.{class_name}", node),
        limits=(pairs, Limit("the blocks are square, and at least 2 wide", _is_not_one_block_size)),
        held=held,
    )


BINDINGS = (
    bind(
        "scatter_nd",
        NUMBERS,
        # The flags: lock, and check indices.
        Custom("scatter_nd_add", lambda *inputs, reduction=None: Args(inputs, b=[True, True])),
        limits=(
            negative_indices(1),
            Limit("scatter_nd_add only adds", lambda call: call.attrs.get("reduction") != "add"),
        ),
    ),
    # It gives a row for each element.
    bind(
        "nonzero",
        DTYPES,
        Custom("Where"),
        Graph("impl.controlflow.Where", differentiable=False),
        held=Representation(output=AxisMove((0,), (1,))),
    ),
    bind(
        "unique_inverse",
        NUMBERS,
        Custom("unique"),
        Graph("impl.transforms.custom.Unique", differentiable=False),
        limits=(
            Limit(
                "as in TensorFlow, unique takes a vector and does not sort",
                lambda call: call.attrs["sorted"] or any(x.ndim != 1 for x in call.inputs),
            ),
        ),
        held=Representation(narrow_indices=1),
    ),
    bind(
        "repeat",
        DTYPES,
        Custom("repeat", lambda x, repeats, axis=None: Args([x], i=[*repeats, axis])),
        Graph("impl.shape.Repeat", lambda x, repeats, axis=None: (x, vector(repeats), axis)),
        limits=(Limit("repeat needs an axis", lambda call: "axis" not in call.attrs),),
    ),
    bind(
        "reverse_sequence",
        NUMBERS,
        Custom(
            "reverse_sequence", lambda *inputs, batch_axis, time_axis: Args(inputs, i=[time_axis, batch_axis])
        ),
        Graph(
            "impl.transforms.custom.ReverseSequence",
            lambda *inputs, batch_axis, time_axis: (*inputs, time_axis, batch_axis),
            arity=2,
        ),
    ),
    *_blocks("space_to_batch", "SpaceToBatch", "pads"),
    *_blocks("batch_to_space", "BatchToSpace", "crops"),
    bind(
        "flatten",
        DTYPES,
        Custom("flatten_2d", lambda x, axis: Args([x], i=[axis])),
        Graph("impl.shape.Flatten2D", lambda x, axis: (x, axis)),
    ),
    bind("shape_of", DTYPES, Custom("shape_of"), Graph("impl.shape.Shape", differentiable=False)),
    bind("arange", FLOATS + SIGNED, Custom("range")),
    bind("full", NUMBERS, Custom("fill", lambda fill_value, shape: Args([vector(shape), fill_value]))),
    bind(
        "eye",
        ("float32",),
        Custom("eye", lambda x, k: Args([], i=x.shape)),
        limits=(Limit("eye has only the main diagonal", lambda call: call.attrs["k"] != 0),),
    ),
)
