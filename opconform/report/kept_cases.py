"""A folder of case files that only grows from one run to the next."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from opconform.report.writing import encoded, write_together
from opconform.results.home import without_home
from opconform.results.model import Finding

HASH_DIGITS = 10


class KeptCases:
    """A file is named after its case, so one that is found again is not written again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._written: dict[Path, str] = {}

    def keep(self, findings: Iterable[Finding]) -> list[Path]:
        """The files of the new findings. Those that it wrote for earlier forms of them are removed."""
        new = (finding for finding in findings if not finding.known)
        wanted = {self._path(finding): without_home(finding.case_file) for finding in new}
        untouched = {
            path: text
            for path, text in self._written.items()
            if path.is_file() and path.read_bytes() == encoded(text)
        }
        self._written = {
            path: text for path, text in wanted.items() if path in untouched or not os.path.lexists(path)
        }
        write_together({path: text for path, text in self._written.items() if untouched.get(path) != text})
        for path in untouched.keys() - wanted.keys():
            path.unlink()
        return list(wanted)

    def _path(self, finding: Finding) -> Path:
        case = "\n".join(line for line in finding.case_file.splitlines() if not line.startswith("#"))
        digest = hashlib.sha256(encoded(case)).hexdigest()[:HASH_DIGITS]
        return self.folder / f"{re.sub(r'-[0-9]+$', '', finding.id)}-{digest}.yaml"
