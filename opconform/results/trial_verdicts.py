"""The verdict of each trial of a cell, so that two runs can be compared case by case."""

import base64
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import msgspec

from opconform.results.verdicts import Verdict

# Stored results hold these letters, so they never change.
LETTERS = {
    Verdict.PASS: "p",
    Verdict.APPROXIMATE: "a",
    Verdict.WRONG_VALUE: "v",
    Verdict.CRASH: "c",
    Verdict.CORRUPTED: "m",
    Verdict.TIMEOUT: "t",
    Verdict.WRONG_SHAPE: "h",
    Verdict.WRONG_DTYPE: "d",
    Verdict.REJECTED: "r",
    Verdict.SPECIAL: "n",
    Verdict.ACCEPTED: "i",
    Verdict.UNSUPPORTED: "u",
    Verdict.SKIPPED: "s",
}
# For a case that went to another route.
NO_TRIAL = b"-"
# Unpacked, for all the cells of a run.
MAX_LETTERS = 256 * 2**20

_CODES = {verdict: ord(letter) for verdict, letter in LETTERS.items()}
_VERDICTS = {code: verdict for verdict, code in _CODES.items()}


class TrialRow(NamedTuple):
    """The trials that differ only in their case's index."""

    route: str
    series: str
    dtype: str


@dataclass
class TrialVerdicts:
    """Of one seed. Each row has a letter for each case index."""

    rows: dict[TrialRow, bytearray] = field(default_factory=dict)

    def note(self, route: str, series: str, dtype: str, index: int, verdict: Verdict) -> None:
        # A plain tuple is an equal key, and is quicker to make.
        letters = self.rows.get((route, series, dtype))  # type: ignore[call-overload]
        if letters is None:
            letters = self.rows[TrialRow(route, series, dtype)] = bytearray()
        if index >= len(letters):
            letters += NO_TRIAL * (index + 1 - len(letters))
        letters[index] = _CODES[verdict]

    def update(self, later: "TrialVerdicts") -> None:
        for row, letters in later.rows.items():
            if row not in self.rows:
                self.rows[row] = letters.copy()
                continue
            for index, verdict in later.of(row):
                self.note(*row, index, verdict)

    def of(self, row: TrialRow) -> Iterator[tuple[int, Verdict]]:
        letters = self.rows.get(row, b"")
        return ((index, _VERDICTS[code]) for index, code in enumerate(letters) if code in _VERDICTS)

    def counts(self, row: TrialRow) -> dict[Verdict, int]:
        letters = self.rows[row]
        return {verdict: letters.count(code) for code, verdict in _VERDICTS.items() if code in letters}

    def packed(self) -> str:
        rows = [(*row, letters.decode()) for row, letters in sorted(self.rows.items())]
        return base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(rows))).decode()

    @classmethod
    def unpacked(cls, text: str, most: int = MAX_LETTERS) -> Self:
        """Raises ValueError if the text is damaged, or holds more than `most` letters."""
        inflater = zlib.decompressobj()
        try:
            data = inflater.decompress(base64.urlsafe_b64decode(text), max(most, 1))
            if not inflater.eof:
                raise ValueError(f"it is cut short, or the run has over {MAX_LETTERS:,} trials")
            rows = msgspec.json.decode(data, type=list[tuple[str, str, str, str]])
        except (zlib.error, msgspec.DecodeError) as error:
            raise ValueError(str(error)) from None
        return cls({TrialRow(*row[:3]): bytearray(row[3], "ascii") for row in rows})
