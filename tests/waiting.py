"""For what other processes do in their own time. Even a killed process needs a turn on a core to end."""

import time

import psutil


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


def has_ended(pid):
    """An orphan stays a zombie where the first process of a container reaps none."""
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
