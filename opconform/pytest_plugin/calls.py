"""A call of the workload that no test judged fails the pytest run, as it fails `opconform run`."""

from typing import Any

import pytest

# Properties of a test. Each holds a word that names a call, and the second goes on to say why.
JUDGED, UNJUDGED = "judged_call", "unjudged_call"


class CallHooks:
    """Under xdist, reports are all that the main process sees."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._judged: set[str] = set()
        self._reasons: dict[str, str] = {}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for name, value in report.user_properties:
            call, _, message = str(value).partition(" ")
            if name == JUDGED:
                self._judged.add(call)
            elif name == UNJUDGED:
                self._reasons.setdefault(call, message)

    @property
    def _unjudged(self) -> list[str]:
        """Tests that the user left out might have judged them."""
        picked = any(self._config.getoption(name, None) for name in ("keyword", "deselect", "lf", "maxfail"))
        if picked or any("::" in argument for argument in self._config.args):
            return []
        return [message for call, message in self._reasons.items() if call not in self._judged]

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        in_xdist_worker = hasattr(self._config, "workerinput")
        if session.exitstatus == pytest.ExitCode.OK and self._unjudged and not in_xdist_worker:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._unjudged:
            terminalreporter.section("opconform: calls that were not judged, so the run fails", red=True)
            for message in self._unjudged:
                terminalreporter.line(message)
