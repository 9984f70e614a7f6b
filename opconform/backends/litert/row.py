"""One row of the tables: one of our ops as one of LiteRT's operators."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from opconform.backends.bindings.limits import Conditions
from opconform.backends.litert.dtypes import LEVELS
from opconform.backends.litert.model import (
    Model,
    Operator,
    Quantisation,
    Tensor,
    channels_first,
    channels_last,
    operator,
)
from opconform.backends.options import named_by
from opconform.backends.protocol import Call, Limit
from opconform.cases.aimed.aims import Needs
from opconform.spec.dtypes import Shape, TensorType, dtype_name
from opconform.spec.files import shipped_folder
from opconform.spec.loader import load_spec
from opconform.spec.model import Spec


class Only(NamedTuple):
    """A limit, as a condition in the specs' language that holds of the calls within it."""

    condition: str
    reason: str
    # Whether cases are drawn to meet it. That takes a search, which is worth it if few would by chance.
    steers: bool = False


def unseen(*rules: str) -> Limit:
    """Rules about an attribute that the operator does not have, so that it cannot be given a wrong one."""
    return Limit("the operator has no such attribute to get wrong", lambda call: call.broken in rules)


def defined(reason: str, *rules: str) -> Limit:
    """Input that breaks one of our rules, and to which LiteRT gives a meaning."""
    return Limit(reason, lambda call: call.broken in rules)


@dataclass(frozen=True)
class Row:
    op: str
    # As in the schema's BuiltinOperator.
    builtin: str
    # Those of the built-in kernel. With none, the row is for XNNPACK alone.
    dtypes: tuple[str, ...]
    # Takes the inputs as tensors and the attributes as keywords. It names the options that it takes.
    lower: Callable[..., Operator] = operator
    limits: tuple[Only | Limit, ...] = ()
    # The dtypes that XNNPACK takes, and what else it needs.
    xnnpack: tuple[str, ...] = ()
    xnnpack_limits: tuple[Only | Limit, ...] = ()
    # Whether the reference kernel is another one than the built-in.
    has_reference: bool = False
    # Whether the first input and the result have their channels last.
    is_image: bool = False
    # The positions of the inputs that a model holds as constants: weights, scales and zero points.
    constants: Sequence[int] = ()
    # The scale of 8-bit integers, for a built-in kernel that needs one. XNNPACK always does, and gets 1.
    byte_scale: float | None = None
    # Whether preparing the operator gives its results' shapes.
    infers: bool = True
    # The kernels that hold a sum of float16 in float16.
    narrow_sums: tuple[str, ...] = ()
    conventions: Mapping[str, str] = field(default_factory=dict)
    # Where XNNPACK follows others than the built-in kernels.
    xnnpack_conventions: Mapping[str, str] = field(default_factory=dict)
    # The optional choices and the extensions that it takes.
    options: tuple[str, ...] = ()
    # Tells it from another row with the same op and operator.
    variant: str = ""

    @property
    def name(self) -> str:
        return f"{self.builtin} {self.variant}".strip()

    @property
    def options_taken(self) -> tuple[str, ...]:
        return (*named_by(self.lower), *self.options)

    @property
    def needs(self) -> Needs | None:
        """The same for all its routes, which therefore share their cases."""
        conditions = tuple(each.condition for each in self.limits if isinstance(each, Only) and each.steers)
        return Needs(conditions) if conditions else None

    def compiled(self, limits: Sequence[Only | Limit]) -> tuple[Limit, ...]:
        return tuple(_limit(self.op, each) if isinstance(each, Only) else each for each in limits)

    def operator_for(self, call: Call, inputs: Sequence[Tensor], stated: Sequence[TensorType]) -> Operator:
        """`inputs` are in LiteRT's layout. `stated` has the spec's results, if the model is to state them."""
        if self.byte_scale or "int8" in self.xnnpack:
            plain = Quantisation((self.byte_scale or 1.0,), (0,))
            inputs = [x.quantised(plain) if x.dtype in LEVELS else x for x in inputs]
        positional, keywords = call.arguments(inputs, call.attrs)
        made = self.lower(*positional, **keywords)
        made.name = self.builtin
        for result, y in zip(made.results, () if made.reading else stated, strict=False):
            result.shape = self.laid_out(y.shape)
        return made

    def laid_out(self, shape: Shape) -> Shape:
        return (shape[0], *shape[2:], shape[1]) if self.is_image and len(shape) > 2 else shape

    def model_for(self, call: Call, names: Sequence[str] = (), states_shapes: bool = True) -> Model:
        """A model of one operator. `names` are a reproducer's variables for the inputs."""
        inputs = [
            Tensor(dtype_name(x), x.shape, "constant" if i in self.constants else "input", x, name)
            for i, (x, name) in enumerate(zip(call.inputs, names or [""] * len(call.inputs), strict=True))
        ]
        if self.is_image:
            inputs[0] = channels_last(inputs[0])
        made = self.operator_for(call, inputs, call.outputs if states_shapes else ())
        if self.is_image:
            made.reading = channels_first
        return Model([made], [*made.results, *(x for x in made.inputs if x and x.role == "variable")])


def _limit(op: str, only: Only) -> Limit:
    return Limit(only.reason, lambda call: not _condition(op, only.condition).hold_for(call))


@cache
def _condition(op: str, source: str) -> Conditions:
    """Compiled when first asked, since a worker may meet only a few of the ops."""
    spec = _shipped_spec(op)
    return Conditions(spec, False, Needs((source,)), spec.where)


@cache
def _shipped_spec(op: str) -> Spec:
    return load_spec(next(shipped_folder().glob(f"*/{op}.yaml")))
