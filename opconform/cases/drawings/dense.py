"""Equations for `einsum`, orders of axes, and matrices that have an inverse."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.shapes import any_length, narrowed
from opconform.cases.drawings.tensors import tensor
from opconform.cases.values import SPECIAL_CLASSES
from opconform.spec.dtypes import Shape
from opconform.spec.equations import ELLIPSIS, letters, parsed
from opconform.spec.tensor import Tensor

# Those that models use and that libraries have paths for, by the number of operands.
EQUATIONS = (
    *("ij->ji", "ij->i", "ij->", "ijk->kij", "ii->i", "ii", "...ii->...i", "iji->j", "ba", "...ij->...j"),
    *("i,i", "i,j->ij", "ij,j->i", "ij,jk->ik", "ij,jk", "ij,kj->ik", "ji,jk->ki", "ij,ij->ij", "ij,ij->"),
    *("bij, bjk -> bik", "...ij,...jk->...ik", "...i,...i->...", "i...,ij->j...", "Ba,aA", ",ij->ij"),
    *("bhqd,bhkd->bhqk", "bhqk,bhkd->bqhd", "bsd,dhk->bshk", "bshk,hkd->bsd", "ij,k->ik", "iij,jk->ik"),
    *("ij,jk,kl->il", "bi,oij,bj->bo", "i,i,i->i"),
)
# Each label is summed in one of these and kept in another, and each axis of an operand is long in some case.
LONG_EQUATIONS = (
    *(
        "ij,jk->ik",
        "ji,kj->ki",
        "ij,ik->jk",
        "ijk,ikl->ijl",
        "jik,lik->jl",
        "jki,jli->jkl",
        "ij->j",
        "ji->ij",
    ),
    *("i,i", "i,j->ij", "kjli,kjmi->kjlm", "kjil,kjml->kjim", "...ji,...ik->...jk"),
)
RANDOM_SHARE = 3
# Past this condition number, a matrix is drawn again.
ILL_CONDITIONED = 1000


@drawing
def any_order(draw: Draw, count: int) -> tuple[int, ...]:
    """The numbers below `count`: in order, reversed, or shuffled."""
    ordered = list(range(count))
    return tuple(draw.pick((ordered, ordered, ordered[::-1], draw.random.sample(ordered, count))))


@drawing
def any_einsum(draw: Draw) -> dict[str, Any]:
    """An `equation`, and the `shapes` of its operands."""
    lengths, random = [any_length(draw, 0), any_length(draw)], draw.random
    is_long = max(lengths) > 100
    if is_long:
        equation = random.choice(LONG_EQUATIONS)
    else:
        equation = draw.pick(EQUATIONS) if draw.pick(range(RANDOM_SHARE)) else _random_equation(draw)
    names = list(dict.fromkeys(letters(equation)))
    # Equal sizes hide a wrong axis from a library's own checks.
    short = (random.choice((2, 3)),) if random.random() < 0.25 else (2, 3, 4, *([] if draw.plain else [1]))
    sizes = {name: random.choice(short) for name in names}
    if is_long:
        sizes.update(zip("ij", sorted(lengths, reverse=True), strict=True))
    elif len(short) > 1:
        sizes.update(zip(random.sample(names, len(names)), (lengths[0], min(lengths[1], 17)), strict=False))
    batch = () if is_long else tuple(random.choice((2, 3)) for _ in range(random.randint(0, 2)))
    shapes = [_operand_shape(draw, term, sizes, batch) for term in parsed(equation).inputs]
    return {"equation": equation, "shapes": tuple(shapes)}


def _operand_shape(draw: Draw, term: str, sizes: dict[str, int], batch: Shape) -> Shape:
    before, ellipsis, after = term.partition(ELLIPSIS)
    unnamed = narrowed(draw, batch, draw.random.choice(("same", "same", "same", "stretched", "suffix")))
    return (*map(sizes.__getitem__, before), *(unnamed if ellipsis else ()), *map(sizes.__getitem__, after))


def _random_equation(draw: Draw) -> str:
    random = draw.random
    names, has_ellipsis = random.sample("abijkAZ", random.randint(2, 4)), random.random() < 0.25

    def term(chosen: Sequence[str]) -> str:
        place = random.choice((0, 0, random.randint(0, len(chosen))))
        return "".join([*chosen[:place], ELLIPSIS if has_ellipsis else "", *chosen[place:]])

    def some_names() -> list[str]:
        count = random.randint(1, len(names))
        return random.choices(names, k=count) if random.random() < 0.15 else random.sample(names, count)

    inputs = ",".join(term(some_names()) for _ in range(random.choice((1, 2, 2, 2, 2, 3))))
    if random.random() < 0.2:
        return inputs
    used = list(dict.fromkeys(letters(inputs)))
    return f"{inputs}->{term(random.sample(used, random.randint(0, len(used))))}"


@drawing
def square_matrices(draw: Draw, batch: Shape, n: int) -> Tensor:
    """Matrices whose determinant is in range. In most cases, none of them is close to singular."""
    # The determinant of evenly spread elements of this size is near 1.
    reach = math.sqrt(3 * math.e / max(n, 1))
    is_free = n <= 4 and draw.pick((False, True))
    x = tensor(draw, (*batch, n, n)) if is_free else tensor(draw, (*batch, n, n), -reach, reach)
    # A steered tensor may stand for a seed, and its values are evenly spread already.
    if draw.pick(range(16)) == 0 or draw.steering or draw.values in SPECIAL_CLASSES or not x.data.size:
        return x
    values = np.linalg.svd(x.data.astype(np.float64), compute_uv=False)
    is_sound = (values[..., 0] < ILL_CONDITIONED * values[..., -1]) & (np.abs(np.log(values)).sum(-1) < 60)
    others = draw.filler.rng.uniform(-reach, reach, x.shape).astype(x.data.dtype)
    return Tensor(x.dtype, np.where(is_sound[..., None, None], x.data, others))
