"""Where a model goes wrong: its nodes each alone, and then short runs of them as the runtime fuses them."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, pairwise

from opconform.modes.model.blocks import Block, blocks
from opconform.modes.model.judging import Judgement, allowing_bias, graded, judge
from opconform.modes.model.pieces import Piece, Step
from opconform.modes.model.runtime import Answer, Runtime
from opconform.modes.model.shrinking import fewest
from opconform.modes.model.survey import Survey
from opconform.modes.model.tasks import Failure
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import FLOAT_FORMATS, Array, dtype_name

# Two blocks are tried together, so any group of up to about half this many steps lies whole in one try.
BLOCK_STEPS = 40
# For a second search, if the first finds nothing.
LONG_BLOCK_STEPS = 400
# An error that builds up over hundreds of steps needs them all, and leaving out each in turn takes too long.
MOST_RUNS = 2 * BLOCK_STEPS
Unit = tuple[Step, ...]


@dataclass
class Fault:
    """A wrong node or group, and the others of the same ops and wiring that are wrong too."""

    # The first place, as a model of its own, and the verdict on that.
    piece: Piece
    judgement: Judgement
    places: list[tuple[Step, ...]] = field(default_factory=list)
    # For each output with wrong values, the runtime's and the right one.
    wrong: dict[str, tuple[Array, Array]] = field(default_factory=dict)

    def add(self, piece: Piece, judgement: Judgement) -> None:
        self.places.append(piece.steps)
        for name, comparison in judgement.tensors.items():
            if name in piece.outputs and comparison.verdict == Verdict.WRONG_VALUE:
                self.wrong[name] = judgement.answer[name], comparison.expected


@dataclass
class Search:
    runtime: Runtime
    whole: Piece
    survey: Survey
    # Told the name of a stage, and the step that it has reached.
    progress: Callable[[str, Step], None]
    faults: list[Fault] = field(default_factory=list)
    # By position: each step's own verdict and ratio, and how far off those are that only approximate.
    nodes: dict[int, tuple[Verdict, float | None]] = field(default_factory=dict)
    allowances: dict[int, float | None] = field(default_factory=dict)
    # The positions of the steps that other shards judge.
    elsewhere: set[int] = field(default_factory=set)

    def tried(self, piece: Piece, in_pieces: bool = True, stage: str = "") -> Judgement:
        """The runtime's verdict on a piece. With `in_pieces`, it is cut at its quantisers."""
        cuts = self.cuts(piece, in_pieces)
        return self.judged(piece, self.runtime.run(piece, cuts), cuts, stage)

    def judged(self, piece: Piece, answer: Answer | Failure, cuts: Sequence[str], stage: str) -> Judgement:
        if isinstance(answer, Failure):
            return Judgement(*answer)
        progress = partial(self.progress, stage) if stage else lambda step: None
        return judge(self.runtime.reference, piece, answer, cuts, self.allowances, progress)

    def allowing_bias(self, piece: Piece, judgement: Judgement, in_pieces: bool) -> Judgement:
        cuts = self.cuts(piece, in_pieces)
        return allowing_bias(self.runtime.reference, piece, judgement, cuts, self.allowances)

    def cuts(self, piece: Piece, in_pieces: bool) -> list[str]:
        return [
            *self.survey.around_unchecked(piece),
            *(self.survey.at_quantisers(piece) if in_pieces else ()),
        ]

    def judge_nodes(self, shard: tuple[int, int] | None = None) -> None:
        """Each node on the inputs that the runtime itself gave it. So no block depends on another."""
        with ThreadPoolExecutor(1) as beside:
            started = (
                (block, beside.submit(self.runtime.run, block.piece(block.steps, exposed=True)))
                for block in self._own_blocks(*(shard or (1, 1)))
            )
            # The runtime has the next block while this one is judged.
            for (block, answer), _ in pairwise(chain(started, [None])):  # type: ignore[misc]
                self._judge_exposed(block, self.survey.units(block.steps), answer.result())

    def judge_groups(self, verdict: Verdict, in_pieces: bool, thorough: bool = True) -> None:
        """`verdict` is the whole model's. A piece may fail in another way only for being cut out."""
        for most_steps in (BLOCK_STEPS, LONG_BLOCK_STEPS):
            for window in _in_pairs(self._blocks(most_steps, "looking for wrong groups")):
                self._search(window, verdict, in_pieces)
            if self.faults_of(verdict) or self.allowances or not thorough:
                return

    def faults_of(self, verdict: Verdict) -> list[Fault]:
        return [fault for fault in self.faults if fault.judgement.verdict == verdict]

    def _blocks(self, most_steps: int, stage: str) -> Iterator[Block]:
        for block in blocks(self.runtime.reference, self.whole, self.survey, most_steps):
            self.progress(stage, block.steps[0])
            yield block

    def _own_blocks(self, number: int, shards: int) -> Iterator[Block]:
        """Shards take turns, which spreads a model's costly layers."""
        for index, block in enumerate(self._blocks(BLOCK_STEPS, "judging each node")):
            if index % shards == number - 1:
                yield block
            else:
                self.elsewhere.update(step.position for step in block.steps)

    def _search(self, window: Block, verdict: Verdict, in_pieces: bool) -> None:
        """Each group that is found is taken out, and the rest is tried again."""

        def tried(steps: Sequence[Step]) -> Judgement:
            piece = window.piece(steps)
            return self.tried(piece, in_pieces) if piece.outputs else Judgement(Verdict.SKIPPED)

        def fails(units: Sequence[Unit]) -> bool:
            return tried(_steps_of(units)).verdict == verdict

        settled = {
            step.position for fault in self.faults_of(verdict) for place in fault.places for step in place
        }
        seen: set[frozenset[int]] = set()

        def like_a_fault(steps: Sequence[Step]) -> Unit | None:
            """A model repeats its layers, so most faults are like one that has been found."""
            for fault in self.faults_of(verdict):
                for group in _alike(fault.places[0], steps):
                    positions = frozenset(step.position for step in group)
                    if positions not in seen and fails([group]):
                        return group
                    seen.add(positions)
            return None

        while steps := [step for step in window.steps if step.position not in settled]:
            if not (group := like_a_fault(steps)):
                if self.allowing_bias(window.piece(steps), tried(steps), in_pieces).verdict != verdict:
                    return
                group = tuple(_steps_of(fewest(self.survey.units(steps), fails, MOST_RUNS)))
            piece = window.piece(group)
            settled.update(step.position for step in piece.steps)
            self._record(
                piece, graded(self.runtime.reference, piece, tried(piece.steps), self.cuts(piece, in_pieces))
            )

    def _judge_exposed(self, block: Block, units: Sequence[Unit], answer: Answer | Failure) -> None:
        if isinstance(answer, Failure):
            # A converter may take some op only within a pattern. The nodes around it can still be seen.
            if len(units) > 1 and answer.verdict != Verdict.TIMEOUT:
                for half in (units[: len(units) // 2], units[len(units) // 2 :]):
                    piece = block.piece(_steps_of(half), exposed=True)
                    self._judge_exposed(block, half, self.runtime.run(piece))
            return
        reference = self.runtime.reference
        for unit in units:
            piece = block.piece(unit)
            inputs = {name: answer.get(name, x) for name, x in {**piece.feeds, **piece.constants}.items()}
            outputs = {name: answer[name] for name in piece.outputs}
            judgement = judge(reference, Piece(unit, piece.outputs, inputs, {}), outputs)
            if judgement.verdict != Verdict.PASS:
                # A runtime may fuse nodes though their results are outputs, or have spoilt this one's inputs.
                judgement = graded(reference, piece, self.tried(piece, in_pieces=False))
                if not judgement.answer:
                    continue
                self._record(piece, judgement)
            self.nodes.update({step.position: (judgement.verdict, judgement.ratio) for step in unit})

    def _record(self, piece: Piece, judgement: Judgement) -> None:
        if judgement.verdict == Verdict.APPROXIMATE:
            self._allow(piece, judgement)
        elif judgement.failed:
            if not (fault := self._fault_like(piece, judgement)):
                self.faults.append(fault := Fault(piece, judgement))
            fault.add(piece, judgement)

    def _allow(self, piece: Piece, judgement: Judgement) -> None:
        """Only what it was seen to need, since an op's whole allowance would hide its neighbours' faults."""
        floating = all(dtype_name(each.expected) in FLOAT_FORMATS for each in judgement.tensors.values())
        for step in piece.steps:
            self.allowances[step.position] = judgement.ratio if floating else None

    def _fault_like(self, piece: Piece, judgement: Judgement) -> Fault | None:
        for fault in self.faults:
            same_ops = sorted(map(_op, fault.piece.steps)) == sorted(map(_op, piece.steps))
            if same_ops and fault.judgement.verdict == judgement.verdict:
                return fault
        return None


def _steps_of(units: Sequence[Unit]) -> list[Step]:
    return [step for unit in units for step in unit]


def _op(step: Step) -> str:
    return str(step.proto.op_type)


def _in_pairs(blocks: Iterator[Block]) -> Iterator[Block]:
    earlier, paired = next(blocks, None), False
    for block in blocks:
        assert earlier
        yield earlier.followed_by(block)
        earlier, paired = block, True
    if earlier and not paired:
        yield earlier


def _alike(group: Sequence[Step], steps: Sequence[Step]) -> Iterator[Unit]:
    """The groups among `steps` that have the same ops, wired in the same way back from the last one."""
    in_group, in_steps = ({name: step for step in each for name in step.outputs} for each in (group, steps))

    def matched(last: Step) -> Unit:
        found, waiting = dict[int, Step](), [(group[-1], last)]
        while waiting:
            model, step = waiting.pop()
            if model.position in found:
                if found[model.position].position != step.position:
                    return ()
                continue
            if _op(model) != _op(step) or len(model.inputs) != len(step.inputs):
                return ()
            found[model.position] = step
            for ours, theirs in reversed(list(zip(model.inputs, step.inputs, strict=True))):
                if ours in in_group:
                    if theirs not in in_steps:
                        return ()
                    waiting.append((in_group[ours], in_steps[theirs]))
        return tuple(found.values())

    return (unit for unit in map(matched, steps) if len(unit) == len(group))
