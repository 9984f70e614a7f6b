"""One chunk on one backend, whatever its kernels do to the workers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from opconform.judge.expectation import Variant
from opconform.modes.sweep.attribution import Attribution
from opconform.modes.sweep.tally import Stretch, ValueTally, merged
from opconform.modes.sweep.task import FailedCall, SweepSpan, Swept
from opconform.results.verdicts import FAILURES, CrashSkip, Verdict
from opconform.workers import Death, Launch, Supervisor, WorkerError, short_limit

# For a route in a chunk. They do not depend on other chunks, so a resumed sweep ends as an unbroken one does.
FATAL_CALLS = {Verdict.CRASH: 8, Verdict.CORRUPTED: 8, Verdict.TIMEOUT: 2}
NARROWED_FATAL_CALLS = 2
NARROWED_OTHER_CALLS = 4
NOT_RUN = "not run, since the calls before it harmed the worker"


@dataclass(frozen=True)
class Target:
    """A backend, as one sweep sees it."""

    launch: Launch
    # By route, each choice of conventions that it may follow.
    variants: Mapping[str, Sequence[Variant]]
    attribution: Attribution
    timeout: float

    def attempt(self, supervisor: Supervisor, span: range, routes: Sequence[str]) -> Swept:
        selection = self.attribution.selection
        task = SweepSpan(selection.op, selection, span, routes, self.attribution.rules)
        result = supervisor.send(self.launch, task)
        if not isinstance(result, Death):
            if result.fatal:
                supervisor.close()
            return result
        if result.verdict == Verdict.TIMEOUT and not result.in_kernel:
            raise WorkerError("the reference is too slow for calls this long: give a smaller --length")
        assert result.position
        message = result.record().outcome(None).message
        return Swept(fatal=FailedCall(*task.place_of(result.position.part), result.verdict, message))

    def halves(self, supervisor: Supervisor, call: FailedCall) -> list[Swept]:
        middle, limit = len(call.span) // 2, self.timeout
        if call.verdict == Verdict.TIMEOUT:
            limit = short_limit(limit)
        with supervisor.time_limit(limit):
            return [
                self.attempt(supervisor, half, [call.route])
                for half in (call.span[:middle], call.span[middle:])
            ]


def sweep_chunk(supervisor: Supervisor, target: Target, span: range) -> dict[str, list[ValueTally]]:
    """By route, a tally for each of its variants, in which every value has one verdict."""
    chunk = _Chunk(supervisor, target)
    chunk.sweep(span, list(target.variants))
    return {
        route: [
            merged([each[i] for name, each in chunk.parts if name == route]) for i in range(len(variants))
        ]
        for route, variants in target.variants.items()
    }


@dataclass
class _Chunk:
    supervisor: Supervisor
    target: Target
    parts: list[tuple[str, list[ValueTally]]] = field(default_factory=list)
    fatal_calls: Counter[str] = field(default_factory=Counter)

    def sweep(self, span: range, routes: Sequence[str]) -> None:
        if not (span and routes):
            return
        swept = self.target.attempt(self.supervisor, span, routes)
        if swept.fatal:
            self.sweep(span, [route for route in routes if route != swept.fatal.route])
            self._sweep_around(span, swept.fatal)
            return
        self.parts += swept.tallies.items()
        for route in routes:
            self._settle([call for call in swept.failed if call.route == route])

    def _sweep_around(self, span: range, call: FailedCall) -> None:
        self.fatal_calls[call.route] += 1
        count, after = self.fatal_calls[call.route], range(call.span.stop, span.stop)
        self.sweep(range(span.start, call.span.start), [call.route])
        narrowed = self._narrowed(call) if count <= NARROWED_FATAL_CALLS else call
        if self._charge_failure(narrowed) and (narrowed is call or count >= FATAL_CALLS[call.verdict]):
            # A known fault must not use up the restarts, or it would hide a new one.
            self.fatal_calls[call.route] = 0
            for rule, part in self._by_rule(call, after):
                if rule is None:
                    self.sweep(part, [call.route])
                else:
                    self._leave_out(call.route, part, CrashSkip.KNOWN.value)
            return
        # Restarts are slow. A call that fails throughout is taken to stand for the rest of its binade.
        binades = self.target.attribution.selection.line.binades(range(call.span.start, span.stop))
        stop = binades[0].stop if narrowed is call else after.start
        if count >= FATAL_CALLS[call.verdict]:
            stop = after.stop
        self._leave_out(call.route, range(after.start, stop), NOT_RUN)
        self.sweep(range(stop, after.stop), [call.route])

    def _settle(self, calls: Sequence[FailedCall]) -> None:
        """Only a call at the edge of a run of failed ones is likely to hold good values."""
        starts, stops = {call.span.start for call in calls}, {call.span.stop for call in calls}
        edges = [call for call in calls if call.span.start not in stops or call.span.stop not in starts]
        for call in calls:
            self._charge_failure(self._narrowed(call) if call in edges[:NARROWED_OTHER_CALLS] else call)

    def _narrowed(self, call: FailedCall) -> FailedCall:
        """Halved for as long as just one half fails, and in the same way. The other half is judged."""
        while len(call.span) > 1:
            halves = self.target.halves(self.supervisor, call)
            failed = [each for half in halves for each in half.failures]
            if [each.verdict for each in failed] != [call.verdict]:
                break
            self.parts += [part for half in halves for part in half.tallies.items()]
            call = replace(call, span=failed[0].span) if call.verdict == Verdict.TIMEOUT else failed[0]
        return call

    def _by_rule(self, call: FailedCall, span: range) -> list[tuple[int | None, range]]:
        return self.target.attribution.of_span(call.route, call.verdict, call.part, span)

    def _charge_failure(self, call: FailedCall) -> bool:
        """Whether a rule covers any of its values. The others then get a call of their own."""
        parts = self._by_rule(call, call.span) if call.verdict in FAILURES else [(None, call.span)]
        for rule, span in parts:
            if rule is None and len(parts) > 1:
                self.sweep(span, [call.route])
            else:
                self._charge(replace(call, span=span), rule)
        return any(rule is not None for rule, _ in parts)

    def _leave_out(self, route: str, span: range, why: str) -> None:
        for binade in self.target.attribution.selection.line.binades(span):
            self._charge(FailedCall(route, binade, Verdict.SKIPPED, why))

    def _charge(self, call: FailedCall, rule: int | None = None) -> None:
        span, side = call.span, self.target.attribution.selection.line.side(call.span.start)
        stretch = Stretch(span[0], span[-1], len(span), call.verdict, side, rule, call.message)
        tally = ValueTally({call.verdict: len(span)}, stretches=[stretch])
        self.parts.append((call.route, [tally] * len(self.target.variants[call.route])))
