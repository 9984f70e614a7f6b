"""The setting of glibc without which the junk in the heap of a worker or a reproducer misses small blocks."""

TUNABLES = "GLIBC_TUNABLES"
# glibc hands out small blocks from a cache without poisoning them. It reads this as a process starts.
NO_THREAD_CACHE = "glibc.malloc.tcache_count=0"
