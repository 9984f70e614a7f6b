"""A progress bar for each stage of a run, on a terminal only."""

from typing import Any, Self

from tqdm import tqdm


class ProgressBars:
    def __init__(self) -> None:
        self._stage = ""
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def __call__(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage:
            self.close()
            self._stage, self._bar = stage, tqdm(desc=stage, total=total, unit="", leave=False, disable=None)
        self._bar.update(done - self._bar.n)
