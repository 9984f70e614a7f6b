"""The cases of the `fused` check. A case is a pure function of its seed, anchor, dtype and index.

An anchor is the op that graphs are filed under. Its cases start with its walk: the textbook form of each
pattern, and then their single changes. The seed gives the walk only its values. Later cases are random.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from weakref import WeakKeyDictionary

import numpy as np

from opconform.cases.case import Case
from opconform.cases.chooser import DEFAULT_CASES, WALK
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.graphs.chains import DISTINCT_SIZES, Chain, Sizes, TableTracer, chains_of
from opconform.cases.graphs.changes import CHANGES_OF_SHAPE, FILLER, OTHER_CHANGES, Change, siblings_of
from opconform.cases.graphs.draft import Draft
from opconform.cases.graphs.filling import Filled, filled
from opconform.cases.graphs.growing import grown, ops_of_steps
from opconform.cases.graphs.tracing import SPELLING_OPS, has_traceable_define, traced_define
from opconform.spec.errors import SpecError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.steps import called_in_define

# The first gets the changes. For the others, the dtype is the one change.
GRAPH_DTYPES = ("float32", "float16", "float64", "int32")
# The anchor of the graphs that are random from their first step, and how many of them a default run has.
RANDOM_ANCHOR, RANDOM_GRAPHS = "identity", 400
# A default run has one random case for so many of the walk.
WALKED_PER_RANDOM = 8
# Runtimes do not look for the `define` of a shipped op, so the walk takes only so many of its changes.
SHIPPED_DEFINE_CHANGES = 6
# Changes are made with all dims equal, which keeps a wrong axis valid. Changes of shape take the least size
# that shows one, and the others a size at which statistics of a row are not degenerate.
LEAST_SIDE, USUAL_SIDE = 2, 4
# Runtimes move to blocked layouts when the channels fill a vector register.
BLOCKED_SIDE = 8
RANDOM_SIDES = (1, 2, 2, 3, 3, 4, 5, 8)
MAX_ATTEMPTS = 200

_walks: WeakKeyDictionary[Spec, dict[str, list[Draft]]] = WeakKeyDictionary()


def anchors(library: SpecLibrary) -> list[str]:
    return [op for op in library if graph_dtypes(library, op)]


def may_have_graphs(library: SpecLibrary, op: str) -> bool:
    """A quick test, which every anchor passes."""
    return _is_random_anchor(library, op) or bool(_dtypes_to_try(library, op))


def graph_dtypes(library: SpecLibrary, op: str) -> list[str]:
    """Those that the op's graphs come in. With none, it is no anchor."""
    if _is_random_anchor(library, op):
        return list(GRAPH_DTYPES[:1])
    return [dtype for dtype in _dtypes_to_try(library, op) if _walk(library, op, dtype)]


def graph_count(library: SpecLibrary, op: str, dtype: str, cases: int = DEFAULT_CASES) -> int:
    """How many graphs a run of so many cases has. As with single ops, a short run cuts the walk."""
    walked = len(_walk(library, op, dtype))
    random = RANDOM_GRAPHS if _is_random_anchor(library, op) else walked // WALKED_PER_RANDOM
    count = walked + random * cases // DEFAULT_CASES
    return count if cases >= WALK else min(count, cases)


def ops_in(library: SpecLibrary, op: str) -> list[str]:
    """Every op that the anchor's graphs may hold."""
    ops = {FILLER}
    if has_traceable_define(library, library[op]):
        ops.update(SPELLING_OPS, (step for step in called_in_define(library[op]) if step in library))
    for chain in _chains(library, op):
        for draft in _traced(library, chain, GRAPH_DTYPES[0], [DISTINCT_SIZES]):
            ops.update(node.op for node in draft.nodes)
    ops |= {sibling for each in ops for sibling in siblings_of(library, each)}
    if _chains(library, op) or _is_random_anchor(library, op):
        ops |= ops_of_steps(library)
    return sorted(ops)


@np.errstate(all="ignore")
def graph_case(library: SpecLibrary, which: CaseId) -> Case:
    key = f"{which.op} {which.series} {which.dtype} {which.index}"
    rng = np.random.default_rng([which.seed, zlib.crc32(key.encode())])
    for draft in filter(None, islice(_candidates(library, which, key), MAX_ATTEMPTS)):
        if unseeded := _filled_without_seed(library, draft, which.dtype):
            graph, feeds = filled(library, draft, which.dtype, rng) or unseeded
            outputs = tuple(graph.types[name] for name in graph.outputs)
            return Case(which.op, feeds, outputs=outputs, graph=graph)
    problem = f"no well conditioned {which.dtype} graph in {MAX_ATTEMPTS} attempts"
    raise SpecError(library[which.op].where, problem)


def _candidates(library: SpecLibrary, which: CaseId, key: str) -> Iterator[Draft | None]:
    """A change of the walk that gives no case makes way for a random draft, the same for every seed."""
    walk = _walk(library, which.op, which.dtype)
    walking = which.index < len(walk)
    if walking:
        yield walk[which.index]
    random = Random(key if walking else f"{key} {which.seed}")
    for _ in range(MAX_ATTEMPTS // 2):
        try:
            yield _random_draft(library, which.op, which.dtype, random)
        except SpecError:
            yield None
    while walk:
        yield random.choice(walk)


def _is_random_anchor(library: SpecLibrary, op: str) -> bool:
    return op == RANDOM_ANCHOR and op not in library.replaced


def _chains(library: SpecLibrary, op: str) -> Sequence[Chain]:
    return () if op in library.replaced else chains_of(op)


def _dtypes_to_try(library: SpecLibrary, op: str) -> Sequence[str]:
    if _chains(library, op):
        return GRAPH_DTYPES
    spec = library[op]
    if not has_traceable_define(library, spec):
        return ()
    offered = [dtype for dtype in GRAPH_DTYPES if spec.completed(dtype) in spec.dtypes]
    if op not in library.own:
        return offered[:1]
    return offered or list(spec.bound(spec.main_dtype).values())[:1] or spec.dtypes


def _walk(library: SpecLibrary, op: str, dtype: str) -> list[Draft]:
    by_dtype = _walks.setdefault(library[op], {})
    if dtype not in by_dtype:
        with np.errstate(all="ignore"):
            by_dtype[dtype] = _drafts_of_walk(library, op, dtype)
    return by_dtype[dtype]


def _drafts_of_walk(library: SpecLibrary, op: str, dtype: str) -> list[Draft]:
    main = [dtype] == list(_dtypes_to_try(library, op)[:1])
    textbook, near_misses = [], []
    for chain in _chains(library, op):
        for draft in _usable(library, dtype, _traced(library, chain, dtype, [DISTINCT_SIZES])):
            textbook.append(draft)
            if main:
                near_misses += _near_misses_of_chain(library, chain, dtype)
    if main or op in library.own:
        for draft in islice(_usable(library, dtype, _defines(library, op, dtype, range(8))), 1):
            textbook.append(draft)
            changed = _changed(library, [draft], (*CHANGES_OF_SHAPE, *OTHER_CHANGES)) if main else []
            if op not in library.own and len(changed) > SHIPPED_DEFINE_CHANGES:
                changed = Random(op).sample(changed, SHIPPED_DEFINE_CHANGES)
            near_misses += changed
    return textbook + near_misses


def _near_misses_of_chain(library: SpecLibrary, chain: Chain, dtype: str) -> list[Draft]:
    usual = _all_equal(USUAL_SIDE)
    resized = [usual, _all_equal(BLOCKED_SIDE), *({**usual, dim: 1} for dim in chain.dims)]
    return [
        *_traced(library, chain, dtype, resized),
        *_changed(library, _traced(library, chain, dtype, [_all_equal(LEAST_SIDE)]), CHANGES_OF_SHAPE),
        *_changed(library, _traced(library, chain, dtype, [usual]), OTHER_CHANGES),
    ]


def _random_draft(library: SpecLibrary, op: str, dtype: str, random: Random) -> Draft | None:
    """Random steps, a pattern that is followed by some, or a pattern of random sizes with a change."""
    chains, tracer = _chains(library, op), TableTracer(library, dtype)
    if random.random() < 0.5:
        sizes = _all_equal(random.randint(2, 5))
    else:
        sizes = {dim: random.choice(RANDOM_SIDES) for dim in DISTINCT_SIZES}
    if _is_random_anchor(library, op):
        start = tracer.drawn(True, tuple(sizes.values())[: random.choice((2, 3, 4, 4))])
        return grown(tracer, start, random.randint(2, 6), random)
    if not chains:
        drafts: Iterable[Draft] = _defines(library, op, dtype, [random.randrange(WALK)])
    elif random.random() < 0.3:
        return grown(tracer, random.choice(chains).results(tracer, sizes)[0], random.randint(1, 2), random)
    else:
        drafts = _traced(library, random.choice(chains), dtype, [sizes])
    changed = _changed(library, drafts, [random.choice((*CHANGES_OF_SHAPE, *OTHER_CHANGES))])
    return random.choice(changed) if changed else None


def _all_equal(side: int) -> Sizes:
    return dict.fromkeys(DISTINCT_SIZES, side)


def _traced(library: SpecLibrary, chain: Chain, dtype: str, sizings: Iterable[Sizes]) -> list[Draft]:
    """The chain at each of these sizes that it is valid at."""
    drafts = []
    for sizes in sizings:
        with suppress(SpecError):
            drafts.append(chain.traced(library, dtype, sizes))
    return drafts


def _defines(library: SpecLibrary, op: str, dtype: str, indices: Iterable[int]) -> Iterator[Draft]:
    """The op's `define`, on the shapes and attributes of some of its plain cases."""
    spec = library[op]
    if not has_traceable_define(library, spec) or spec.completed(dtype) not in spec.dtypes:
        return
    for index in indices:
        case = valid_case(library, CaseId(0, op, "fused", spec.completed(dtype), index), plain=True)
        with suppress(SpecError):
            draft = traced_define(library, case, dtype)
            if len(draft.nodes) > 1:
                yield draft


def _usable(library: SpecLibrary, dtype: str, drafts: Iterable[Draft]) -> Iterator[Draft]:
    return (draft for draft in drafts if _filled_without_seed(library, draft, dtype))


def _filled_without_seed(library: SpecLibrary, draft: Draft, dtype: str) -> Filled | None:
    """This decides whether a draft gives a case, so that a seed's luck never changes a graph."""
    return filled(library, draft, dtype, np.random.default_rng(0))


def _changed(library: SpecLibrary, drafts: Iterable[Draft], changes: Sequence[Change]) -> list[Draft]:
    return [changed for draft in drafts for change in changes for changed in change(library, draft)]
