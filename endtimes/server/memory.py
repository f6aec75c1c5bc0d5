"""Keeping the server near the size that it needs now, and not the largest that it has ever been."""

import ctypes
import gc
import platform
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
COSTLY = 0.05  # CPU seconds

# Only glibc, the usual C library of Linux, needs to be told.
GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_ARENA_MAX = -8  # from malloc.h


def share_one_heap() -> None:
    """Call it before any thread starts. Each would get a heap of its own, whose free space no other could use."""
    if GLIBC:
        GLIBC.mallopt(M_ARENA_MAX, 1)


def give_back() -> None:
    """Model instances form cycles, which would pile up, and glibc keeps what is freed."""
    gc.collect()
    if GLIBC:
        GLIBC.malloc_trim(0)


def tidily(job: Callable[[], T]) -> T:
    """Run the job, and give memory back if it was costly."""
    began = time.thread_time()
    try:
        return job()
    finally:
        if time.thread_time() - began > COSTLY:
            give_back()
