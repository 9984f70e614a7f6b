"""The tree of tests: the settings file, its backends, their ops, and each op's checks."""

import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from typing import Any

import pytest

from opconform.backends.names import is_file
from opconform.cases.library import open_library
from opconform.known import open_baseline, orphans
from opconform.plan import ops_called, read_workloads
from opconform.pytest_plugin.checking import Checker, checks_of
from opconform.pytest_plugin.outcomes import loss_lines, outcome_of
from opconform.pytest_plugin.project import Project
from opconform.report.wording import absent_text, one_line, printable
from opconform.results.checks import FUSED
from opconform.results.home import without_home
from opconform.results.model import Loss, Place, Results
from opconform.spec.errors import UsageError
from opconform.workers import NotStartedError

NAME_BACKENDS = " To go without it, name the backends in the settings, or with --opconform-backend."


class Suite(pytest.Collector):
    """It starts a backend when a test first needs it, and keeps it until pytest ends."""

    def __init__(self, *, project: Project, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.project = project
        # By backend: its checker, or why it cannot start.
        self._checkers: dict[str, Checker | str] = {}
        self.config.add_cleanup(self._close)

    def collect(self) -> list[pytest.Item | pytest.Collector]:
        get = self.project.values.get
        try:
            with self._as_a_command():
                self._library = open_library(get("specs", ()), get("reference", ()))
                calls = read_workloads(get("workload", ()), self._library).calls
                ops = ops_called(self._library.select(get("op", ())), calls)
                self._library.check(ops)
                self.checks = {
                    op: [check for check in checks_of(self._library, op) if check in self.project.checks]
                    for op in ops
                }
        except (UsageError, OSError) as error:
            raise self.CollectError(printable(without_home(str(error)))) from None
        if not any(self.checks.values()):
            raise self.CollectError(f"none of the ops has the check {' or '.join(self.project.checks)}")
        if uncalled := [op for op in self.project.asked.named if op not in self.checks]:
            raise self.CollectError(
                f"{uncalled[0]} was asked for by name, but the workload has no call of it"
            )
        if idle := [op for op in self.project.asked.named if not self.checks[op]]:
            raise self.CollectError(
                f"{idle[0]} was asked for by name, but has no check {' or '.join(self.project.checks)}"
            )
        backends = [
            Branch.from_parent(self, name=name, suite=self, key=(name,)) for name in self.project.sources
        ]
        return [
            *backends,
            *(
                OrphanItem.from_parent(self, name="-".join(loss.place), loss=loss, project=self.project)
                for loss in self._orphans()
            ),
        ]

    def _orphans(self) -> list[Loss]:
        """A bad known-faults file is told by each backend's start."""
        project, library = self.project, self._library
        with suppress(UsageError, OSError), self._as_a_command():
            workloads = project.values.get("workload", ())
            baseline = open_baseline(project.known, project.sources, project.asked, workloads)
            return orphans(baseline, library, lambda op, check: check in checks_of(library, op))
        return []

    def start(self, backend: str) -> Checker | str:
        if backend not in self._checkers:
            # Only the ops that are left after -k, so that only their known faults are read.
            tests = (
                item for item in self.session.items if isinstance(item, CheckItem) and item.suite is self
            )
            ops = sorted({test.place[1] for test in tests if test.place[0] == backend})
            try:
                with self._as_a_command():
                    self._checkers[backend] = Checker(self.project.request(backend, ops), self._library)
            except (UsageError, OSError) as error:
                by_default = isinstance(error, NotStartedError) and not self.project.values.get("backend")
                self._checkers[backend] = printable(without_home(str(error))) + NAME_BACKENDS * by_default
        return self._checkers[backend]

    def check(self, place: Place) -> Results:
        checker = self._checkers[place[0]]
        assert isinstance(checker, Checker)
        try:
            with self._as_a_command():
                return checker.check(place)
        except BaseException:
            # After Ctrl-C or pytest-timeout, the worker is still busy with this test's cases.
            del self._checkers[place[0]]
            checker.close()
            raise

    def calls_of(self, backend: str) -> list[tuple[str, str]]:
        checker = self._checkers[backend]
        return checker.calls if isinstance(checker, Checker) else []

    @contextmanager
    def _as_a_command(self) -> Iterator[None]:
        """Neither a folder that a test moved to nor the project's `filterwarnings` may change a verdict."""
        with chdir(self.project.folder), warnings.catch_warnings(action="ignore"):
            yield

    def _close(self) -> None:
        for checker in self._checkers.values():
            if isinstance(checker, Checker):
                checker.close()


class Branch(pytest.Collector):
    """A backend, or one of its ops."""

    def __init__(self, *, suite: Suite, key: tuple[str, ...], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.suite, self.key = suite, key

    def collect(self) -> list[pytest.Item | pytest.Collector]:
        suite, key = self.suite, self.key
        if len(key) == 1:
            return [Branch.from_parent(self, name=op, suite=suite, key=(*key, op)) for op in suite.checks]
        # A file of kernels has no way to run a graph.
        lacking = FUSED if is_file(suite.project.sources[key[0]]) else None
        checks = (check for check in suite.checks[key[1]] if check != lacking)
        return [
            CheckItem.from_parent(self, name=c, suite=suite, place=Place(key[0], key[1], c)) for c in checks
        ]


class OrphanItem(pytest.Item):
    """An accepted op or check that the specs no longer have. It can only fail."""

    def __init__(self, *, loss: Loss, project: Project, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.loss, self.project = loss, project
        self.add_marker("opconform")

    def runtest(self) -> None:
        pytest.fail(printable("\n\n".join(loss_lines([self.loss], self.project))), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, " ".join(self.loss.place)


class CheckItem(pytest.Item):
    def __init__(self, *, suite: Suite, place: Place, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.suite, self.place = suite, place
        self.add_marker("opconform")
        self.extra_keyword_matches.add("-".join(place))

    def setup(self) -> None:
        if isinstance(problem := self.suite.start(self.place[0]), str):
            pytest.fail(problem, pytrace=False)

    def runtest(self) -> None:
        try:
            checked = without_home(self.suite.check(self.place))
        except UsageError as error:
            raise pytest.fail.Exception(printable(without_home(str(error))), pytrace=False) from None
        counts = ", ".join(f"{count} {verdict}" for verdict, count in checked.cells[0].counts.items())
        self.user_properties.append(("verdicts", counts))
        self.user_properties += [("absent_fault", one_line(absent_text(fault))) for fault in checked.absent]
        self.user_properties += self.suite.calls_of(self.place[0])
        kind, text = outcome_of(checked, self.suite.project)
        if kind == "fail":
            pytest.fail(text, pytrace=False)
        if kind == "xfail":
            pytest.xfail(text)
        if kind == "skip":
            pytest.skip(text)

    def reportinfo(self) -> tuple[Path, int, str]:
        # pytest needs a line, for a test that a project's own hook marks as skipped.
        return self.path, 0, " ".join(self.place)
