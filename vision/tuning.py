"""Settings of the interpreter and its libraries that suit Juse's work."""

import atexit
import ctypes
import gc
import os
import sys

M_ARENA_MAX = -8  # as glibc numbers its settings


def tune_process() -> None:
    """Best before NumPy is imported."""
    # Its threads would spin on every core, for matrices that are too small to share out.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A picture would hold on to whole pages of 2 MB.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    if sys.platform == "linux":  # Each thread would keep all that its largest picture needed.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    # Judging makes millions of small objects, and hardly a cycle among them.
    gc.set_threshold(10_000)
    # Searching every library's objects for cycles would add a fifth to a short command.
    atexit.register(gc.freeze)
