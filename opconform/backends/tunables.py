"""Settings of glibc's allocator, which it reads as a process starts."""

TUNABLES = "GLIBC_TUNABLES"
# glibc hands out small blocks from a cache without poisoning them, so the junk in the heap would miss those.
NO_THREAD_CACHE = "glibc.malloc.tcache_count=0"
# Transparent huge pages, for fewer page faults and quicker forks. Before 2.35, glibc ignores it.
HUGE_PAGES = "glibc.malloc.hugetlb=1"
