import time

import pytest

from opconform.backends.nd4j import download as nd4j
from opconform.backends.nd4j.download import class_path_digest, locked_digest, nd4j_jars
from opconform.backends.protocol import Setup


@pytest.fixture
def jars(tmp_path, monkeypatch):
    monkeypatch.setenv("OPCONFORM_CACHE", str(tmp_path / "cache"))
    for name in "ab":
        (tmp_path / f"{name}.jar").write_text(name)
    # A stamp is trusted only if the clock has ticked since the jars changed.
    time.sleep(0.02)
    return sorted(tmp_path.glob("*.jar"))


def test_the_locked_jars_are_pinned(describe):
    identity = describe("nd4j").identity
    assert identity.pinned
    assert identity.details["sha256"] == locked_digest()


def test_the_locked_jars_under_other_names_have_the_locked_digest(describe, tmp_path, monkeypatch):
    describe("nd4j")
    for number, jar in enumerate(reversed(nd4j_jars(Setup()))):
        (tmp_path / f"{number}.jar").symlink_to(jar)
    monkeypatch.setenv("OPCONFORM_CACHE", str(tmp_path / "cache"))
    assert class_path_digest(nd4j_jars(Setup.of({"nd4j-jars": tmp_path}))) == locked_digest()


def test_jars_are_read_once_until_one_changes(jars, monkeypatch):
    first = class_path_digest(jars)
    with monkeypatch.context() as patch:
        patch.delattr(nd4j, "_file_digest")
        assert class_path_digest(jars) == first
    jars[0].write_text("c")
    assert class_path_digest(jars) != first


def test_one_more_jar_is_another_build(jars):
    assert class_path_digest(jars) != class_path_digest(jars[:1])
