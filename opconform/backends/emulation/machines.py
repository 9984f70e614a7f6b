"""What can be emulated. `--help` imports this."""

import platform

AARCH64 = "aarch64"
MACHINES = (AARCH64,)
# A phone's core of 2018, with float16 arithmetic and int8 dot products.
CPU_MODEL = "cortex-a76"
# About how much slower emulated code is.
SLOWDOWN = 20
# How many times the time limit an emulated call gets. The limit is far above a native call's time already.
TIME_LIMITS = 5


def needs_emulator(machine: str | None) -> bool:
    """A machine of that kind runs the library itself."""
    return machine is not None and platform.machine().lower() not in (machine, "arm64")
