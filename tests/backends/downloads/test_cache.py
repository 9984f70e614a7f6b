import os
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from opconform.backends.downloads import cache
from opconform.backends.nd4j import download as nd4j
from opconform.backends.protocol import Setup, UnavailableError

PROGRAM = """
import pathlib, sys
from opconform.backends.nd4j import download as nd4j
from opconform.backends.nnacl import download as nnacl
from opconform.backends.protocol import Setup
nd4j.LOCK_FILE = pathlib.Path(sys.argv[1])
nd4j.nd4j_jars(Setup())
print("requests" in sys.modules)
"""


@pytest.fixture
def mirror(serve, jars, settings):
    server = serve(jars)
    settings(mirrors=[{"mirrorOf": "*", "url": f"{server.url}/maven"}])
    return server


@pytest.fixture
def launch(mirror):
    with ExitStack() as stack:

        def start():
            command = [sys.executable, "-c", PROGRAM, nd4j.LOCK_FILE]
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def stalled(mirror, jars, launch):
    """A process that is half way through the second jar, and the event that lets it finish."""
    halfway, resume = threading.Event(), threading.Event()
    _, (path, content) = jars.items()

    def stall(handler):
        mirror.files[path] = content
        handler.reply(200, content[:200_000], {"Content-Length": len(content)})
        halfway.set()
        if resume.wait(60) and process.poll() is None:
            handler.wfile.write(content[200_000:])

    mirror.files[path] = stall
    process = launch()
    assert halfway.wait(60)
    yield process, resume
    resume.set()


def overwrite_keeping_size_and_mtime(file):
    before = file.stat()
    with file.open("r+b") as content:
        content.write(b"?")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("damage", [lambda file: os.truncate(file, 10), overwrite_keeping_size_and_mtime])
def test_damage_is_reported_offline_and_mended_online(mirror, jars, damage):
    damage(nd4j.nd4j_jars(Setup())[1])
    with pytest.raises(UnavailableError, match=r"core-1\.0-cpu\.jar is damaged"):
        nd4j.nd4j_jars(Setup(offline=True))
    assert [file.read_bytes() for file in nd4j.nd4j_jars(Setup())] == list(jars.values())
    assert len(mirror.seen) == 3


def test_an_untouched_file_is_not_hashed_again(mirror, monkeypatch):
    files = nd4j.nd4j_jars(Setup())
    for stamp in files[0].parent.glob(".*.checked"):
        os.utime(stamp, (0, stamp.stat().st_mtime + 10))
    monkeypatch.delattr("hashlib.file_digest")
    assert nd4j.nd4j_jars(Setup(offline=True)) == files


def test_stamps_that_cannot_be_written_are_not_needed(mirror):
    files = nd4j.nd4j_jars(Setup())
    for stamp in files[0].parent.glob(".*.checked"):
        stamp.unlink()
        stamp.mkdir()
    assert nd4j.nd4j_jars(Setup(offline=True)) == files


def test_a_cache_hit_imports_no_network_library(launch):
    nd4j.nd4j_jars(Setup())
    assert launch().communicate() == ("False\n", "")


def test_a_killed_download_breaks_nothing_and_leaves_no_litter(stalled):
    process, _ = stalled
    process.kill()
    process.wait()
    with pytest.raises(UnavailableError, match="is missing"):
        nd4j.nd4j_jars(Setup(offline=True))
    files = nd4j.nd4j_jars(Setup())
    assert {file for file in files[0].parent.iterdir() if file.stat().st_size > 200} == set(files)


def test_a_second_process_waits_and_downloads_nothing(stalled, launch, mirror):
    first, resume = stalled
    second = launch()
    assert second.stderr.readline().startswith("Waiting")
    resume.set()
    assert (first.wait(), second.wait(), len(mirror.seen)) == (0, 0, 2)


def test_an_unwritable_cache(mirror, home):
    (home / "cache").touch()
    with pytest.raises(UnavailableError, match="Set OPCONFORM_CACHE"):
        nd4j.nd4j_jars(Setup())


def test_the_default_cache_is_the_users(home, monkeypatch):
    monkeypatch.setenv("OPCONFORM_CACHE", "")
    assert cache.cache_folder().is_relative_to(home)
    assert cache.cache_folder().name == "opconform"


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
def test_a_full_disk_is_not_blamed_on_the_server(mirror):
    file = nd4j.nd4j_jars(Setup())[1]
    file.unlink()
    file.with_name(".partial").symlink_to("/dev/full")
    with pytest.raises(UnavailableError, match=r"No space left.*OPCONFORM_CACHE"):
        nd4j.nd4j_jars(Setup())
