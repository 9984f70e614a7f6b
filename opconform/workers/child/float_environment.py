"""Keeps a library's floating-point settings, such as flush-to-zero, away from the reference."""

import ctypes

# Larger than fenv_t on any platform.
_STATE_BYTES = 128


class FloatEnvironment:
    """Inside the block, the library's settings hold; outside it, those from when this was made."""

    def __init__(self) -> None:
        # Python itself links the maths library.
        process = ctypes.CDLL(None)
        self._save, self._restore = process.fegetenv, process.fesetenv
        self._ours, self._theirs = (ctypes.create_string_buffer(_STATE_BYTES) for _ in range(2))
        self._save(self._ours)
        self._save(self._theirs)

    def __enter__(self) -> None:
        self._restore(self._theirs)

    def __exit__(self, *_: object) -> None:
        self._save(self._theirs)
        self._restore(self._ours)
