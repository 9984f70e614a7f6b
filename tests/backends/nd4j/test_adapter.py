from contextlib import closing
from threading import Event

import jpype
import numpy as np
import pytest

from opconform.backends.nd4j.adapter import start
from opconform.backends.nd4j.download import read_lock
from opconform.backends.protocol import Setup, UnavailableError
from opconform.cases.given import given_case
from opconform.checks import Trial
from opconform.plan import Request
from opconform.workers import Launch, Supervisor, Worker


def test_the_version_is_that_of_the_loaded_jars(describe):
    identity = describe("nd4j").identity
    assert identity.version == read_lock().version
    assert identity.details["java"]


def test_unbound_ops_leave_out_bound_ones_and_their_synonyms(describe):
    unbound = set(describe("nd4j").unbound)
    assert "svd" in unbound
    assert not {"multiply", "Mul", "softmax_bp"} & unbound


def test_a_missing_jvm_says_how_to_get_one(monkeypatch):
    def find_nothing():
        raise jpype.JVMNotFoundException("no JVM")

    monkeypatch.setattr(jpype, "getDefaultJVMPath", find_nothing)
    with pytest.raises(UnavailableError, match=r"Install a JDK.*JAVA_HOME"):
        start(Setup(offline=True))


def test_jars_without_nd4j_are_refused(describe, tmp_path):
    describe("nd4j")
    (tmp_path / "nd4j-api.jar").touch()
    with pytest.raises(UnavailableError, match="ND4J did not load"):
        Worker(Launch("nd4j", Setup.of({"nd4j-jars": tmp_path})))


def test_a_crash_leaves_nothing_in_the_working_folder(describe, library, tmp_path, monkeypatch):
    describe("nd4j")
    monkeypatch.chdir(tmp_path)
    empty = given_case(library["softmax"], [np.ones((0, 3), np.float32)], {})
    with closing(Supervisor(Request.timeout, Event())) as supervisor:
        (record,) = supervisor.replay(Launch("nd4j"), [Trial(empty, "forward", "softmax")], fresh=True)
    assert [outcome.verdict for outcome in record.outcomes.values()] == ["crash"]
    assert list(tmp_path.iterdir()) == []
