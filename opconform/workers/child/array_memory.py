"""Makes NumPy take every array's memory from `malloc`, where it is poisoned.

By default it keeps freed buffers under 1 KiB, and `np.empty` hands them out as they are. They often hold
zeros, or even the right answer. Its C API takes another allocator (NEP 49), and Python's raw one fits.
Reproducers hold a copy of this text, so it imports nothing of opconform.
"""

import ctypes
import importlib
from ctypes import POINTER, PYFUNCTYPE, c_char, c_char_p, c_int, c_uint8, c_void_p, py_object

# As in `__multiarray_api.h`, from which every extension that is built for NumPy 2 has them.
_API_MODULE, _API_TABLE, _SET_HANDLER = "numpy._core._multiarray_umath", "_ARRAY_API", 304
PYMEM_DOMAIN_RAW = 0


class _Handler(ctypes.Structure):
    """`PyDataMem_Handler`. Its allocator is a context and four functions, as is `PyMemAllocatorEx`."""

    _fields_ = (("name", c_char * 127), ("version", c_uint8), ("allocator", c_void_p * 5))


# Arrays point to these for as long as they live.
_HANDLER = _Handler(b"opconform_malloc", 1)
_CAPSULE_NAME = b"mem_handler"


def bypass_array_cache() -> None:
    """For the arrays that this thread makes from now on."""
    python = ctypes.pythonapi
    get_allocator = PYFUNCTYPE(None, c_int, c_void_p)(("PyMem_GetAllocator", python))
    new_capsule = PYFUNCTYPE(py_object, c_void_p, c_char_p, c_void_p)(("PyCapsule_New", python))
    open_capsule = PYFUNCTYPE(POINTER(c_void_p), py_object, c_char_p)(("PyCapsule_GetPointer", python))
    table = open_capsule(getattr(importlib.import_module(_API_MODULE), _API_TABLE), None)
    set_handler = PYFUNCTYPE(py_object, py_object)(table[_SET_HANDLER])
    get_allocator(PYMEM_DOMAIN_RAW, _HANDLER.allocator)
    handler = new_capsule(ctypes.addressof(_HANDLER), _CAPSULE_NAME, None)
    # Python must free neither while it shuts down.
    for each in (_HANDLER, _CAPSULE_NAME):
        python.Py_IncRef(py_object(each))
    set_handler(handler)
