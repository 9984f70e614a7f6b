"""Proposals for the inputs and attributes that a spec's `draw` leaves out. Its rules then sift them."""

from typing import Any

from opconform.cases.drawing import Draw, steerable
from opconform.cases.drawings.attributes import any_axes, any_axis, any_float, any_scalar
from opconform.cases.drawings.shapes import any_broadcast, any_length, any_shape
from opconform.spec.dtypes import Shape
from opconform.spec.errors import SpecError
from opconform.spec.model import Attribute
from opconform.spec.tensor import Tensor

RELATIONS = ("broadcast", "same", "scalars", "vectors", "shared_sizes", "shared_sizes")


@steerable
def default_shapes(draw: Draw, count: int, attempt: int, drawn: Shape | None) -> list[Shape]:
    """Each attempt relates the shapes in another way. `drawn` is that of an input drawn already."""
    relation = RELATIONS[attempt % len(RELATIONS)]
    if relation == "broadcast" and count > 1 and drawn is None:
        return list(any_broadcast(draw, count))
    first = any_shape(draw) if drawn is None else drawn
    if relation == "shared_sizes":
        sizes = [*(drawn or ()), any_length(draw, most=17), draw.random.randint(1 + draw.plain, 6)]
        ranks = draw.random.choices((1, 2, 2, 2, 3, 4), k=count)
        shapes = [tuple(draw.random.choices(sizes, k=rank)) for rank in ranks]
        return [shape if len(shape) < 4 else tuple(min(size, 9) for size in shape) for shape in shapes]
    if relation == "same":
        return [first] * count
    lesser = (draw.random.choice(first),) if first and relation == "vectors" else ()
    # One input has the whole shape, unless one that is drawn already has it.
    leader = draw.random.choice((0, 0, 0, count - 1)) if drawn is None else None
    return [first if position == leader else lesser for position in range(count)]


def default_attribute(draw: Draw, name: str, attribute: Attribute, x: Tensor) -> Any:
    random, default = draw.random, attribute.default
    # One float8 among all the common dtypes would seldom come up, for a kernel that is written for it.
    if attribute.type == "dtype" and attribute.optional_choices and draw.pick((False, True)):
        return draw.pick(attribute.optional_choices)
    if attribute.choices:
        return draw.pick(attribute.choices)
    is_axis = name.lower().endswith(("axis", "axes", "dim", "dims"))
    match attribute.type:
        case "bool":
            return draw.pick((False, True))
        case "int":
            near_default = (default + 1, default * 2) if default else ()
            return any_axis(draw, x) if is_axis else draw.pick((1, 2, 3, 4, 0, -1, -2, *near_default))
        case "float":
            scale = default or draw.pick((1, 1, -1))
            return any_float(draw, *sorted((scale / 4, scale * 2)))
        case "scalar":
            return any_scalar(draw, x)
        case "ints" if is_axis:
            return any_axes(draw, x)
        case "ints" | "floats":
            length = len(default) if default else draw.pick((len(x.shape), len(x.shape), 1, 2, 3))
            whole = attribute.type == "ints"
            return tuple(random.randint(0, 4) if whole else any_float(draw, -2, 2) for _ in range(length))
    raise SpecError(attribute.where, f"'{name}' is of type {attribute.type}, so it needs an entry in 'draw'")
