"""Valid cases. A case is a pure function of its seed, op, check, dtype and index."""

import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from opconform.cases.aimed.aims import Aim
from opconform.cases.attempt import Attempt
from opconform.cases.case import Case
from opconform.cases.chooser import WALK, Chooser, NoSuchChoiceError, walked
from opconform.cases.degenerate import check_steps
from opconform.cases.drawing import Draw
from opconform.cases.values import VALUE_CLASSES
from opconform.results.checks import CHECK_TRAITS
from opconform.spec.dtypes import FLOATS, NUMPY_DTYPES, Array, TensorType
from opconform.spec.errors import InvalidInputError, SpecError, UndefinedError
from opconform.spec.inference import ATTRIBUTES
from opconform.spec.library import SpecLibrary

MAX_ATTEMPTS = 3000
# The attempts that keep to the walk's choices. Later ones choose at random.
SYSTEMATIC_ATTEMPTS = 2
# A rule may admit no plain case at all, as when it asks for a scalar.
PLAIN_ATTEMPTS = 100
_GRADIENT_SERIES = {name for name, check in CHECK_TRAITS.items() if check.of_gradient}


@dataclass(slots=True, unsafe_hash=True)
class CaseId:
    """Like a case, it is never changed."""

    seed: int
    op: str
    # A check's name, or that of one of its several sequences of cases.
    series: str
    # For an op with several type variables, a combination such as "uint8+int8".
    dtype: str
    index: int
    aim: Aim | None = field(default=None, repr=False)


@np.errstate(all="ignore")
def valid_case(library: SpecLibrary, which: CaseId, plain: bool = False, first_attempt: int = 0) -> Case:
    spec, index = library[which.op], which.index
    series = f"{which.op} {which.series} {which.dtype}"
    walking, gradient = index < WALK, which.series in _GRADIENT_SERIES
    rng = np.random.default_rng([which.seed, zlib.crc32(f"{series} {index}".encode()), first_attempt])
    refusals: list[str] = []
    for number in range(first_attempt, first_attempt + MAX_ATTEMPTS):
        position = index if walking and number < SYSTEMATIC_ATTEMPTS else None
        chooser = Chooser(f"{series} {index} {number} {'' if walking else which.seed}", position)
        values = "normal" if plain else _value_class(index, chooser, number)
        stays_plain = plain and number - first_attempt < PLAIN_ATTEMPTS
        attempt = Attempt(spec, Draw(chooser, rng, values, which.dtype, stays_plain), number)
        try:
            inputs, attrs, outputs = attempt.run()
            arrays = tuple([tensor.data for tensor in inputs])
            if gradient and not any(y.dtype in FLOATS for y in outputs):
                raise NoSuchChoiceError
            check_steps(library, attempt.spec, arrays, attrs)
        except NoSuchChoiceError:
            refusals.append("'draw' had nothing to choose from")
        except InvalidInputError as error:
            if error.rule == ATTRIBUTES:
                raise SpecError(spec.where, f"'draw' gives a bad attribute ({error})") from None
            refusals.append(f"the rule '{error.rule}' was broken")
        except UndefinedError as error:
            refusals.append(error.problem)
        else:
            dy = _cotangents(outputs, rng) if gradient else ()
            omitted = frozenset(attempt.omitted)
            return Case(spec.op, arrays, attrs, outputs, dy, omitted, values, given=attempt.spec.given)
    ((commonest, _),) = Counter(refusals).most_common(1)
    problem = f"no valid {which.dtype} case in {MAX_ATTEMPTS} attempts; most often, {commonest}"
    raise SpecError(spec.where, f"{problem}. Say in 'draw' how to make one")


def _value_class(index: int, chooser: Chooser, attempt: int) -> str:
    # A refused attempt is nearly always refused for its shapes, so it keeps its class for a while.
    if index < WALK and SYSTEMATIC_ATTEMPTS <= attempt < MAX_ATTEMPTS // 30:
        return walked(VALUE_CLASSES, index, "values")
    chooser.enter("values")
    return chooser.pick(VALUE_CLASSES)


def _cotangents(outputs: Iterable[TensorType], rng: np.random.Generator) -> tuple[Array, ...]:
    floating = [y for y in outputs if y.dtype in FLOATS]
    return tuple([rng.standard_normal(y.shape).astype(NUMPY_DTYPES[y.dtype]) for y in floating])
