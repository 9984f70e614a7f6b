"""The hooks of a pytest run that asked for opconform."""

import os
from collections import defaultdict
from collections.abc import Generator, Mapping
from contextlib import chdir
from pathlib import Path
from typing import Any

import pytest

from opconform.pytest_plugin.project import Project, open_project
from opconform.report.wording import one_line, printable
from opconform.results.home import without_home
from opconform.spec.errors import UsageError

# In a test's id, in place of a settings file.
NO_FILE = "opconform"


class Hooks:
    project: Project
    # The settings file, which the tests are filed under.
    anchor: Path

    def __init__(self, config: pytest.Config, flags: Mapping[str, Any], by_flag: bool) -> None:
        self._config, self._flags, self._by_flag = config, flags, by_flag
        self._notes: list[str] = []
        self._absent: list[str] = []
        # By op, for each of its tests that has ended, whether it was skipped for want of a verdict.
        self._skipped = defaultdict[str, list[bool]](list)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        """Not in pytest_configure, where broken settings would break `pytest --help`."""
        config = self._config
        try:
            with chdir(config.invocation_params.dir):
                self.project = open_project(config.rootpath, self._flags, self._notes.append)
                self.anchor = Path(os.path.abspath(self.project.settings.path or config.rootpath / NO_FILE))  # noqa: PTH100
        except (UsageError, OSError) as error:
            raise pytest.UsageError(printable(str(error))) from None

    def pytest_report_header(self) -> list[str]:
        path, backends = self.project.settings.path, ", ".join(self.project.sources)
        lines = [f"{backends}; {f'settings: {path}' if path else 'no settings file'}", *self._notes]
        return [f"opconform: {one_line(line)}" for line in lines]

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        """For the id of one of our tests, given as an argument."""
        named = file_path == self.anchor and parent.session.isinitpath(file_path)
        return self._suite(parent) if named else None

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """`testpaths` seldom holds the settings file, so the tests are added here rather than found."""
        report = yield
        if isinstance(collector, pytest.Session) and report.passed and self._is_wanted(collector):
            report.result.append(self._suite(collector))
        return report

    def _is_wanted(self, session: pytest.Session) -> bool:
        whole = self._config.args_source == pytest.Config.ArgsSource.TESTPATHS or any(
            map(session.isinitpath, (self._config.rootpath, *self.anchor.parents))
        )
        return (self._by_flag or whole) and not session.isinitpath(self.anchor)

    def _suite(self, parent: pytest.Collector) -> pytest.Collector:
        from opconform.pytest_plugin.nodes import Suite

        nodeid = os.path.relpath(self.anchor, self._config.rootpath)
        return Suite.from_parent(
            parent, name=self.anchor.name, path=self.anchor, nodeid=nodeid, project=self.project
        )

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        # A skip would be listed under a line of this plugin.
        if item.path == self.anchor and isinstance(report.longrepr, tuple):
            shown = without_home(os.path.relpath(item.path, self._config.invocation_params.dir))
            report.longrepr = (shown, 1, report.longrepr[2])
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Under xdist, reports are all that the main process sees."""
        verdicts = any(name == "verdicts" for name, _ in report.user_properties)
        if "opconform" in report.keywords and (report.failed or (report.when == "call" and verdicts)):
            op = report.nodeid.rpartition("::")[0].rpartition("::")[2]
            self._skipped[op].append(report.skipped and not hasattr(report, "wasxfail"))
            if not report.failed:
                self._absent += [str(text) for name, text in report.user_properties if name == "absent_fault"]

    @property
    def _unjudged(self) -> str:
        """What fails the run, as it does the gate; unless the user picked tests that are unsupported."""
        option = self._config.getoption
        picked = any(option(name, None) for name in ("keyword", "deselect", "lf")) or any(
            "::" in argument for argument in self._config.args
        )
        idle = [op for op, skipped in self._skipped.items() if all(skipped)]
        if picked or not idle:
            return ""
        if len(idle) == len(self._skipped):
            return "no case was judged"
        named = [op for op in self.project.asked.named if op in idle]
        return f"no backend judged {', '.join(named)}" if named else ""

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        in_xdist_worker = hasattr(self._config, "workerinput")
        if session.exitstatus == pytest.ExitCode.OK and self._unjudged and not in_xdist_worker:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any, exitstatus: int) -> None:
        if self._absent:
            terminalreporter.section("opconform: known faults that no longer show", yellow=True)
            for text in sorted(self._absent):
                terminalreporter.line(text)
        if exitstatus == pytest.ExitCode.OK and self._unjudged:
            terminalreporter.section(f"opconform: {self._unjudged}, so the run fails", red=True)
            terminalreporter.line("Those tests were skipped; `pytest -rs` gives the reasons.")
