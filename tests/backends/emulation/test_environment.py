"""The set-up, with stand-ins for the downloads."""

import platform
from concurrent.futures import ThreadPoolExecutor

import pytest

import opconform
from opconform.backends import registry
from opconform.backends.downloads.cache import DownloadError
from opconform.backends.emulation import environment, packages, wheels
from opconform.backends.protocol import Setup, UnavailableError

ARM = {"emulate": "aarch64"}
pytestmark = pytest.mark.skipif(platform.system() != "Linux", reason="qemu-user needs Linux")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty cache, on an x86 machine that has only a qemu whose Python says that it is 3.99."""
    (qemu := tmp_path / "qemu-aarch64").write_text("#!/bin/sh\necho 3 99 36\n")
    qemu.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("OPCONFORM_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv(environment.OWN_ROOT, raising=False)
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    return tmp_path / "cache" / "emulated-aarch64"


@pytest.fixture
def installs(tmp_path, monkeypatch):
    (python := tmp_path / "root/usr/bin/python3").parent.mkdir(parents=True)
    python.touch()
    monkeypatch.setenv(environment.OWN_ROOT, str(tmp_path / "root"))
    monkeypatch.setattr(wheels, "install", lambda *arguments: calls.append(arguments))
    calls = []
    return calls


def test_offline_sets_nothing_up(home):
    with pytest.raises(UnavailableError, match=r"--offline forbids.*backends --fetch --emulate aarch64"):
        registry.fetch("mnn", Setup.of(ARM, offline=True))
    assert not home.exists()


def test_without_apt_it_says_what_to_supply(tmp_path):
    with pytest.raises(UnavailableError, match="Set OPCONFORM_AARCH64_ROOT"):
        registry.fetch("mnn", Setup.of(ARM))
    (tmp_path / "qemu-aarch64").unlink()
    with pytest.raises(UnavailableError, match="needs qemu-aarch64 on PATH"):
        registry.fetch("mnn", Setup.of(ARM))


def test_an_arm_machine_needs_no_set_up(home, monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")
    registry.fetch("mnn", Setup.of(ARM, offline=True))
    assert not home.exists()


def test_several_set_ups_at_once_make_one_folder(installs):
    with ThreadPoolExecutor(4) as threads:
        (python,) = set(threads.map(lambda _: registry.emulated_python("mnn", offline=False), range(4)))
    assert python.is_file()
    assert [call[2:] for call in installs] == [("3.99", 36)]


def test_a_set_up_that_failed_or_was_killed_leaves_nothing_that_is_used(home, installs, monkeypatch):
    def failing(*arguments):
        raise DownloadError("pip failed")

    (home / ".partial-1").mkdir(parents=True)
    with monkeypatch.context() as patch, pytest.raises(UnavailableError, match="pip failed"):
        patch.setattr(wheels, "install", failing)
        registry.emulated_python("mnn", offline=False)
    assert [each for each in home.iterdir() if each.is_dir()] == []
    assert registry.emulated_python("mnn", offline=False).is_file()


def test_a_backend_gets_the_wheels_of_its_extra():
    added = set(wheels.requirements_of("onnxruntime")) - set(wheels.requirements_of("mnn"))
    assert [each[: len("onnxruntime")] for each in added] == ["onnxruntime"]


def test_links_in_a_system_root_stay_inside_it(tmp_path):
    (tmp_path / "usr/lib").mkdir(parents=True)
    (tmp_path / "usr/lib/libc.so.6").touch()
    (tmp_path / "usr/lib/libc.so").symlink_to("/lib/libc.so.6")
    packages.make_self_contained(tmp_path)
    assert (tmp_path / "usr/lib/libc.so").resolve() == tmp_path / "usr/lib/libc.so.6"


def test_a_backend_that_cannot_be_emulated_says_so_and_is_no_default():
    with pytest.raises(UnavailableError, match="cannot run nd4j, since it needs a JVM"):
        registry.fetch("nd4j", Setup.of(ARM))
    assert registry.default_backends(emulated=True) == ["mnn", "nnacl"]


def test_another_machine_is_refused():
    with pytest.raises(opconform.UsageError, match="emulate takes aarch64, not 'riscv64'"):
        opconform.run("mnn", emulate="riscv64")
