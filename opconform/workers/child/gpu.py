"""A worker's use of a GPU. A backend may declare it, but a kernel that copies by itself does not."""

import ctypes
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from opconform.backends.exchange import Exchange
from opconform.backends.names import BUILT_IN
from opconform.backends.protocol import Backend

# What the drivers of NVIDIA, AMD and WSL are opened by.
DRIVER_FILES = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")
OPEN_FILES = Path("/proc/self/fd")
CUDA_DRIVER = "libcuda.so.1"
# By their numbers in cuda.h, a kernel's errors after which CUDA refuses all further work of the process.
FATAL_CUDA_ERRORS = {
    700: "CUDA_ERROR_ILLEGAL_ADDRESS",
    702: "CUDA_ERROR_LAUNCH_TIMEOUT",
    710: "CUDA_ERROR_ASSERT",
    714: "CUDA_ERROR_HARDWARE_STACK_ERROR",
    715: "CUDA_ERROR_ILLEGAL_INSTRUCTION",
    716: "CUDA_ERROR_MISALIGNED_ADDRESS",
    717: "CUDA_ERROR_INVALID_ADDRESS_SPACE",
    718: "CUDA_ERROR_INVALID_PC",
    719: "CUDA_ERROR_LAUNCH_FAILED",
}


@dataclass(frozen=True)
class GpuUse:
    # Whether the backend says that its kernels run on a device.
    declared: bool
    # Whether it does not, but is a user's own, on a machine with a GPU.
    suspected: bool

    @classmethod
    def of(cls, backend: Backend, source: str) -> Self:
        could_copy = source not in BUILT_IN and any(Path(file).exists() for file in DRIVER_FILES)
        return cls(backend.accelerated, could_copy and not backend.accelerated)

    @property
    def possible(self) -> bool:
        return self.declared or self.suspected

    def has_begun(self) -> bool:
        return self.declared or (self.suspected and _driver_is_open())


def stop_if_cuda_is_broken() -> None:
    """After a call of a kernel that copies by itself. All later cases would be blamed for its error."""
    try:
        driver = _loaded_cuda_driver()
    except OSError:
        return
    if error := FATAL_CUDA_ERRORS.get(driver.cuCtxSynchronize()):
        Exchange.stop(f"the call broke the device: {error}")


def _driver_is_open() -> bool:
    return any(str(each.resolve()) in DRIVER_FILES for each in OPEN_FILES.iterdir())


@cache
def _loaded_cuda_driver() -> ctypes.CDLL:
    """Raises OSError until a kernel has loaded it."""
    return ctypes.CDLL(CUDA_DRIVER, mode=os.RTLD_NOLOAD)
