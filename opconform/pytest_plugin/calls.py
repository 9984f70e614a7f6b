"""A call of the workload that no test judged fails the pytest run, as it fails `opconform run`.

A model's calls are only listed, since nobody chose them.
"""

from typing import Any

import pytest

# Properties of a test. Each holds a word that names a call, and the last two go on to say why.
JUDGED, UNJUDGED, LEFT_OUT = "judged_call", "unjudged_call", "unjudged_model_call"
NOTE = "workload_note"
MOST_LISTED = 20


class CallHooks:
    """Under xdist, reports are all that the main process sees."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._judged: set[str] = set()
        self._reasons: dict[str, dict[str, str]] = {UNJUDGED: {}, LEFT_OUT: {}}
        self._notes: dict[str, None] = {}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for name, value in report.user_properties:
            call, _, message = str(value).partition(" ")
            if name == JUDGED:
                self._judged.add(call)
            elif name in self._reasons:
                self._reasons[name].setdefault(call, message)
            elif name == NOTE:
                self._notes[str(value)] = None

    def _unjudged(self, kind: str) -> list[str]:
        """Tests that the user left out might have judged them."""
        picked = any(self._config.getoption(name, None) for name in ("keyword", "deselect", "lf", "maxfail"))
        if picked or any("::" in argument for argument in self._config.args):
            return []
        return [message for call, message in self._reasons[kind].items() if call not in self._judged]

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        in_xdist_worker = hasattr(self._config, "workerinput")
        if session.exitstatus == pytest.ExitCode.OK and self._unjudged(UNJUDGED) and not in_xdist_worker:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._notes:
            left_out = self._unjudged(LEFT_OUT)
            terminalreporter.section("opconform: the model's calls")
            for line in (*self._notes, *left_out[:MOST_LISTED]):
                terminalreporter.line(line)
            if len(left_out) > MOST_LISTED:
                terminalreporter.line(f"No backend judged {len(left_out) - MOST_LISTED:,} more.")
        if unjudged := self._unjudged(UNJUDGED):
            terminalreporter.section("opconform: calls that were not judged, so the run fails", red=True)
            for message in unjudged:
                terminalreporter.line(message)
