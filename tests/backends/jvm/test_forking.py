import hashlib
import sys
import time
from pathlib import Path
from threading import Event, Thread

import pytest

from opconform.backends.jvm import forking


@pytest.mark.skipif(sys.platform != "linux", reason="only there is a JVM forked")
def test_a_fork_waits_until_the_compiler_rests(monkeypatch):
    rest, end, pauses = Event(), Event(), []

    def compiler():
        Path("/proc/thread-self/comm").write_text("C1 CompilerThre")
        while not rest.is_set():
            # It lets go of Python's lock, as a thread of the JVM does.
            hashlib.pbkdf2_hmac("sha256", b"", b"", 200_000)
        end.wait()

    def pause(seconds, sleep=time.sleep):
        pauses.append(seconds)
        rest.set()
        sleep(seconds)

    Thread(target=compiler, daemon=True).start()
    monkeypatch.setattr(forking.time, "sleep", pause)
    monkeypatch.setattr(forking, "MOST_PAUSES", 100_000)
    while not rest.wait(0.001):
        forking.wait_for_compilers()
    assert 0 < len(pauses) < forking.MOST_PAUSES
    end.set()
