"""The rates of the mutation test, and whether they meet their targets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.mutants.operators import KINDS
from benchmarks.mutants.trial import Fate, Trial
from benchmarks.mutants.triggered import TRIGGERED_KINDS
from benchmarks.page import table
from opconform.cases.generator import CaseId
from opconform.spec.combinations import parts

PLAIN_TARGET = 0.99
TRIGGERED_TARGET = 0.97
DTYPES = ("float32", "float16", "bfloat16")


def _caught(fates: Sequence[Fate]) -> int:
    return sum(fate.caught_by is not None for fate in fates)


def _rate(fates: Sequence[Fate]) -> str:
    return f"{_caught(fates):,} of {len(fates):,} ({_caught(fates) / max(len(fates), 1):.1%})"


def _named(which: CaseId) -> str:
    return f"{which.op} {which.series} {which.dtype}, case {which.index}"


@dataclass(frozen=True)
class Score:
    trials: Sequence[Trial]

    def fates(self, kinds: Sequence[str], dtype: str | None = None) -> list[Fate]:
        trials = [trial for trial in self.trials if dtype in (None, parts(trial.dtype)[0])]
        return [fate for trial in trials for fate in trial.fates if fate.kind in kinds]

    def changing(self, kinds: Sequence[str]) -> list[Fate]:
        return [fate for fate in self.fates(kinds) if not fate.identity]

    @property
    def survivors(self) -> list[str]:
        return [fate.name for fate in self.changing((*KINDS, *TRIGGERED_KINDS)) if fate.caught_by is None]

    @property
    def false_alarms(self) -> list[str]:
        """An equivalent mutant is a correct kernel too."""
        return [
            f"{_named(failure.which)}: {failure.message}"
            for trial in self.trials
            for failure in trial.failures
            if not failure.fault
        ] + [
            f"{_named(fate.caught_by)}: {fate.name} is listed as equivalent"
            for fate in self.fates(KINDS)
            if fate.identity and fate.caught_by
        ]

    @property
    def meets_target(self) -> bool:
        groups = ((self.changing(KINDS), PLAIN_TARGET), (self.changing(TRIGGERED_KINDS), TRIGGERED_TARGET))
        return not self.false_alarms and all(
            _caught(fates) >= target * len(fates) for fates, target in groups
        )

    def report(self) -> str:
        judged = sum(trial.good + len(trial.failures) for trial in self.trials)
        faults = Counter(each.fault for trial in self.trials for each in trial.failures if each.fault)
        ops = {trial.op for trial in self.trials}
        lines = [
            f"- **False alarms: {len(self.false_alarms)} in {judged:,} judged cases**, "
            f"in {len(self.trials)} trials of {len(ops)} ops.",
            *(f"  - `{alarm}`" for alarm in self.false_alarms),
            f"- **Triggered mutants caught: {_rate(self.changing(TRIGGERED_KINDS))}.**",
            f"- **Plain mutants caught: {_rate(self.changing(KINDS))}.**",
        ]
        if faults:
            listed = ", ".join(f"`{name}` ({count})" for name, count in sorted(faults.items()))
            lines.append(f"- Cases that fail through PyTorch's own faults: {faults.total()}, in {listed}.")
        triggered = ["Trigger", "Caught", *DTYPES, "By the first 200 cases", "No witness"]
        plain = ["Plain fault", "Caught", "Equivalent"]
        lines += [
            "",
            table(triggered, map(self._triggered_row, TRIGGERED_KINDS)),
            table(plain, map(self._plain_row, KINDS)),
        ]
        return "\n".join(lines)

    def _triggered_row(self, kind: str) -> list[object]:
        fates = self.fates([kind])
        by_dtype = [self.fates([kind], dtype) for dtype in DTYPES]
        early = sum(fate.caught_by.series in ("forward", "gradient") for fate in fates if fate.caught_by)
        unwitnessed = sum(trial.unwitnessed.count(kind) for trial in self.trials)
        shares = [f"{_caught(each)} of {len(each)}" for each in by_dtype]
        return [kind.capitalize(), _rate(fates), *shares, early, unwitnessed]

    def _plain_row(self, kind: str) -> list[object]:
        changing = self.changing([kind])
        return [kind.capitalize(), _rate(changing), len(self.fates([kind])) - len(changing)]
