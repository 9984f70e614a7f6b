"""Calling a function that takes PyTorch, CuPy or JAX arrays, on any device, with NumPy arrays.

A reproducer holds a copy of these classes, so they use nothing else of opconform.
"""

import math
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

import ml_dtypes
import numpy as np


class Exchange:
    """Copies a call's arrays to a device and its results back. A subclass speaks to one library."""

    # Bytes of junk on each side of an input, which keep the alignment that CUDA's allocators give.
    GUARD = 512
    JUNK = 0x5A

    def __init__(self, corrupted: Callable[[str], None] | None = None) -> None:
        self.corrupted = corrupted or self.stop
        # For each input of the present call: its array on the device, and its memory here and there.
        self.sent: dict[int, tuple[Any, Any, Any]] = {}

    def upload(self, memory: Any) -> Any:
        """A copy of these bytes, on the device."""
        raise NotImplementedError

    def view(self, memory: Any, like: Any) -> Any:
        """Past the guard of uploaded memory, with the dtype, shape and strides of `like`."""
        raise NotImplementedError

    def download(self, value: Any) -> Any:
        """A NumPy array, if it is an array of the library. Anything else is left as it is."""
        raise NotImplementedError

    def wait(self, result: Any) -> None:
        """Until the device has done all its work. Its errors come only now."""
        raise NotImplementedError

    def prepare(
        self, function: Callable[..., Any], due: Sequence[tuple[str, Any]], /, *args: Any, **kwargs: Any
    ) -> Callable[[], Any]:
        """Sends the arguments, and returns the call. `due` has the dtype and shape of each result."""
        self.sent = {}
        positional, keywords = self.send(args), {name: self.send(each) for name, each in kwargs.items()}
        self.poison([math.prod(shape) * np.dtype(dtype).itemsize for dtype, shape in due])

        def call() -> Any:
            try:
                result = function(*positional, **keywords)
                self.wait(result)
            except Exception as error:
                self.stop_if_broken(error)
                raise
            for position, (_, here, there) in enumerate(self.sent.values()):
                if here is not None and not np.array_equal(here, self.download(there)):
                    self.corrupted(f"tensor {position} of the call, or the memory beside it, was changed")
            return self.receive(result, due)

        return call

    def send(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self.send, value))
        if not isinstance(value, np.ndarray):
            return value
        if id(value) not in self.sent:
            self.sent[id(value)] = self.place(value)
        return self.sent[id(value)][0]

    def place(self, array: Any) -> tuple[Any, Any, Any]:
        last = sum((size - 1) * stride for size, stride in zip(array.shape, array.strides, strict=True))
        span = max(last + array.itemsize, array.nbytes) if array.size else 0
        here = np.full(span + 2 * self.GUARD, 1 if array.dtype == bool else self.JUNK, np.uint8)
        np.ndarray(array.shape, array.dtype, here, self.GUARD, array.strides)[...] = array
        there = self.upload(here)
        return self.view(there, array), here, there

    def poison(self, sizes: Sequence[int]) -> None:
        """A caching allocator hands out the blocks of the last call, which may hold the right answer."""
        junk = 0xFF ^ int(os.environ.get("MALLOC_PERTURB_") or 0xC0)
        held = [self.upload(np.full(size, junk, np.uint8)) for size in sizes]
        del held

    def receive(self, result: Any, due: Sequence[tuple[str, Any]]) -> Any:
        if isinstance(result, tuple | list):
            return (list if isinstance(result, list) else tuple)(map(self.download, result))
        return self.download(result)

    def stop_if_broken(self, error: Exception) -> None:
        """After an illegal access or a failed assertion, CUDA refuses all further work of the process."""
        try:
            self.wait(self.upload(np.zeros(1, np.uint8)))
        except Exception:
            self.stop(f"the call broke the device: {str(error).strip().partition(chr(10))[0]}")

    @staticmethod
    def stop(message: str) -> None:
        print(f"FAIL: {message}", file=sys.stderr, flush=True)
        # A broken device may hang its library's exit handlers.
        os._exit(1)


class TorchExchange(Exchange):
    def __init__(self, device: str, corrupted: Callable[[str], None] | None = None) -> None:
        import torch

        super().__init__(corrupted)
        self.torch, self.device = torch, torch.device(device)
        self.driver = torch.get_device_module(self.device)
        if self.device.index is not None:
            self.driver.set_device(self.device)

    def upload(self, memory: Any) -> Any:
        return self.torch.from_dlpack(memory).to(self.device, copy=True)

    def view(self, memory: Any, like: Any) -> Any:
        elements = memory[self.GUARD :].view(getattr(self.torch, like.dtype.name))
        if not like.size:
            # NumPy's strides for it are all 0, but PyTorch's are those of a dense tensor.
            return elements[:0].view(like.shape).detach()
        return elements.as_strided(like.shape, [stride // like.itemsize for stride in like.strides]).detach()

    def download(self, value: Any) -> Any:
        if not isinstance(value, self.torch.Tensor):
            return value
        tensor, name = value.detach().resolve_neg().cpu(), str(value.dtype).removeprefix("torch.")
        if name not in ml_dtypes.__all__:
            return np.from_dlpack(tensor)
        # NumPy's side of DLPack lacks these, so they cross as integers of their size.
        bits = tensor.view(getattr(self.torch, f"int{8 * tensor.element_size()}"))
        return np.from_dlpack(bits).view(getattr(ml_dtypes, name))

    def wait(self, result: Any) -> None:
        self.driver.synchronize()


class CupyExchange(Exchange):
    def __init__(self, device: str, corrupted: Callable[[str], None] | None = None) -> None:
        import cupy

        super().__init__(corrupted)
        kind, _, index = device.partition(":")
        if kind != "cuda":
            raise ValueError("CuPy's arrays are always on a CUDA device")
        self.cupy, self.device = cupy, cupy.cuda.Device(int(index or 0))
        self.device.use()

    def upload(self, memory: Any) -> Any:
        return self.cupy.asarray(memory)

    def view(self, memory: Any, like: Any) -> Any:
        return self.cupy.ndarray(like.shape, like.dtype, memory.data + self.GUARD, like.strides)

    def download(self, value: Any) -> Any:
        return self.cupy.asnumpy(value) if isinstance(value, self.cupy.ndarray) else value

    def wait(self, result: Any) -> None:
        self.device.synchronize()


class JaxExchange(Exchange):
    """JAX's arrays are dense and cannot be changed, and it owns their memory. So they get no guards."""

    def __init__(self, device: str, corrupted: Callable[[str], None] | None = None) -> None:
        import jax

        super().__init__(corrupted)
        kind, _, index = device.partition(":")
        self.jax, self.device = jax, jax.devices(kind)[int(index or 0)]

    def upload(self, memory: Any) -> Any:
        return self.jax.device_put(memory, self.device)

    def place(self, array: Any) -> tuple[Any, Any, Any]:
        return self.upload(array), None, None

    def download(self, value: Any) -> Any:
        return np.array(value) if isinstance(value, self.jax.Array) else value

    def wait(self, result: Any) -> None:
        self.jax.block_until_ready(result)

    def receive(self, result: Any, due: Sequence[tuple[str, Any]]) -> Any:
        """Unless its 64-bit mode is on, JAX holds int64 indices as int32."""

        def widened(array: Any, dtype: str) -> Any:
            held = self.jax.dtypes.canonicalize_dtype(np.int64)
            return array.astype(dtype) if dtype == "int64" and getattr(array, "dtype", "") == held else array

        result, dtypes = super().receive(result, due), [dtype for dtype, _ in due]
        if not isinstance(result, tuple | list):
            return widened(result, dtypes[0]) if dtypes else result
        return type(result)(map(widened, result, dtypes)) if len(result) == len(dtypes) else result
