"""Whether a worker uses a GPU that its backend has not declared, as a kernel that copies by itself does."""

from functools import cache
from pathlib import Path

# What the drivers of NVIDIA, AMD and WSL are opened by.
DRIVER_FILES = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")
OPEN_FILES = Path("/proc/self/fd")


@cache
def machine_has_gpu() -> bool:
    return any(Path(file).exists() for file in DRIVER_FILES)


def gpu_is_open() -> bool:
    return machine_has_gpu() and any(str(each.resolve()) in DRIVER_FILES for each in OPEN_FILES.iterdir())
