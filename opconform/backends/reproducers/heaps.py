"""How the reproducer of a fault that reads stray memory tries several heaps before it says OK.

A run that passes starts the program again, on a heap that glibc fills with junk.
"""

from opconform.backends.tunables import NO_THREAD_CACHE, TUNABLES

# What new memory is filled with. In float32: 0.75, 48.6, 3.4e38, -1.7e38, -24.2, 2.4e-38 and 1.5e16.
JUNK = (0x3F, 0x42, 0x7F, 0xFE, 0xC1, 0x01, 0x5A)
# It tells a later run which one it is.
HEAP_NUMBER = "REPRODUCER_HEAP"
UNSTABLE = (
    "The fault's result changes from run to run, as when it reads stray memory. The program tries "
    f"{len(JUNK) + 1} heaps, but an OK does not prove that the fault is gone."
)

IMPORTS = ("import os", "import random")
PYTHON = f'''\
HEAP = int(os.environ.get("{HEAP_NUMBER}", 0))


def stir_heap():
    """Leaves holes of many sizes, so that the library's buffers get other places and other neighbours."""
    libc, chance = ctypes.CDLL(None), random.Random(HEAP)
    libc.malloc.restype = ctypes.c_void_p
    blocks = [libc.malloc(chance.randint(1, 16 << chance.randrange(12))) for _ in range(4000 if HEAP else 0)]
    for block in chance.sample(blocks, len(blocks) // 2):
        libc.free(ctypes.c_void_p(block))


def try_next_heap():
    """Starts the program again, with other junk in new memory. It returns only after the last heap."""
    junk = [{", ".join(f"{byte:#04x}" for byte in JUNK)}]
    if HEAP < len(junk):
        print(f"Right on heap {{HEAP + 1}} of {{len(junk) + 1}}.", flush=True)
        os.environ.update({HEAP_NUMBER}=str(HEAP + 1), MALLOC_PERTURB_=str(junk[HEAP] ^ 0xFF))
        tunables = [os.environ.get("{TUNABLES}"), "{NO_THREAD_CACHE}"]
        os.environ["{TUNABLES}"] = ":".join(filter(None, tunables))
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        os.execv(sys.executable, [sys.executable, __file__, *sys.argv[1:]])
'''
