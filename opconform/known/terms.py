"""Whether a route's declarations now spare it more than they did."""

from collections.abc import Iterable, Mapping

from opconform.reference.precision import accumulated_in, computed_in
from opconform.reference.value import Mode
from opconform.results.model import Terms
from opconform.spec.combinations import parts
from opconform.spec.dtypes import FLOAT_FORMATS


def loosened_dtypes(old: Terms, new: Terms, dtypes: Iterable[str]) -> list[str]:
    """Those in which the new accumulator has wider bounds."""
    return [dtype for dtype in dtypes if any(_is_looser(old, new, part) for part in parts(dtype))]


def _is_looser(old: Terms, new: Terms, dtype: str) -> bool:
    return dtype in FLOAT_FORMATS and any(
        now > was for was, now in zip(_roundoffs(old, dtype), _roundoffs(new, dtype), strict=True)
    )


def loosened_text(old: Terms, new: Terms) -> str:
    return f"it declares the accumulator {new.accumulator}, and was held to {old.accumulator}"


def dropped_options_text(old: Terms, new: Terms) -> str:
    """Empty if it still takes them all."""
    dropped = [option for option in old.options if option not in new.options]
    return f"it no longer takes {', '.join(dropped)}" if dropped else ""


def new_limits(old: Terms, new: Terms) -> list[str]:
    """The conditions that may exclude a case which the old ones took."""
    redefined = any(old.let.get(name, source) != source for name, source in new.let.items())
    return [each for each in new.only_if if each not in old.only_if or redefined]


def steer_alike(old: Mapping[str, Terms], new: Mapping[str, Terms], routes: Iterable[str]) -> bool:
    """Whether an index names the same case on these routes."""
    pairs = ((old.get(route, Terms()), new.get(route, Terms())) for route in routes)
    return all(
        (was.only_if, was.let, was.options) == (now.only_if, now.let, now.options) for was, now in pairs
    )


def _roundoffs(terms: Terms, dtype: str) -> list[float]:
    """Of a step, of a running sum, and of a factor of a dot product."""
    mode = Mode({}, accumulator=terms.accumulator)
    step = computed_in(mode, dtype)
    # TF32 has the fraction of float16.
    factor = "float16" if (terms.accumulator, dtype) == ("tf32", "float32") else step
    return [FLOAT_FORMATS[each].roundoff for each in (step, accumulated_in(mode, dtype), factor)]
