"""The two rates of the mutation test, and whether they meet the target."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.mutants.kernels import NUMPY_KERNELS
from benchmarks.mutants.operators import KINDS
from benchmarks.mutants.trial import Answered, Fate, Trial
from benchmarks.page import table
from tests.backends.torch.known_faults import matching_fault

TARGET = 0.99


def _torch_fault(trial: Trial, failure: Answered) -> str | None:
    if (trial.op, trial.check) in NUMPY_KERNELS:
        return None
    return matching_fault(failure.case, trial.check, failure.judgement.verdict)


@dataclass(frozen=True)
class Score:
    trials: Sequence[Trial]

    @property
    def fates(self) -> list[Fate]:
        return [fate for trial in self.trials for fate in trial.fates]

    @property
    def changing(self) -> list[Fate]:
        return [fate for fate in self.fates if not fate.identity]

    @property
    def survivors(self) -> list[str]:
        return [str(fate.mutant) for fate in self.changing if fate.caught_at is None]

    @property
    def false_alarms(self) -> list[str]:
        """An equivalent mutant is a correct kernel too."""
        return [
            f"{trial.op} {trial.check}, case {failure.index}: {failure.judgement.message}"
            for trial in self.trials
            for failure in trial.failures
            if not _torch_fault(trial, failure)
        ] + [
            f"{fate.mutant}, case {fate.caught_at}: it is listed as equivalent"
            for fate in self.fates
            if fate.identity and fate.caught_at is not None
        ]

    @property
    def meets_target(self) -> bool:
        return not self.false_alarms and len(self.survivors) <= (1 - TARGET) * len(self.changing)

    def report(self) -> str:
        judged = sum(trial.good + len(trial.failures) for trial in self.trials)
        count = len(self.changing)
        caught = count - len(self.survivors)
        faults = Counter(
            (trial.op, trial.check)
            for trial in self.trials
            for failure in trial.failures
            if _torch_fault(trial, failure)
        )
        ops = {trial.op for trial in self.trials}
        lines = [
            f"- **False alarms: {len(self.false_alarms)} in {judged:,} judged cases**, "
            f"on {len(self.trials)} kernels for {len(ops)} ops.",
            *(f"  - `{alarm}`" for alarm in self.false_alarms),
            f"- **Mutants caught: {caught:,} of {count:,} ({caught / count:.1%}).**",
            *(f"  - Survived: `{survivor}`" for survivor in self.survivors),
        ]
        if faults:
            listed = ", ".join(f"`{op}` {check} ({count})" for (op, check), count in sorted(faults.items()))
            lines.append(f"- Cases that fail through PyTorch's own faults: {faults.total()}, in {listed}.")
        header = ["Fault", "Equivalent", "Change behaviour", "Caught", "Caught in the first 20 cases"]
        return "\n".join([*lines, "", table(header, map(self._row, KINDS))])

    def _row(self, kind: str) -> list[object]:
        every = [fate for fate in self.fates if fate.mutant.kind == kind]
        changing = [fate for fate in every if not fate.identity]
        catches = [fate.caught_at for fate in changing if fate.caught_at is not None]
        early = sum(index < 20 for index in catches)
        return [kind.capitalize(), len(every) - len(changing), len(changing), len(catches), early]
