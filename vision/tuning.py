"""Settings of the interpreter that suit Juse's work."""

import atexit
import gc
import os


def tune_process() -> None:
    """Best before NumPy is imported."""
    # Its threads would spin on every core, for matrices that are too small to share out.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Judging makes millions of small objects, and hardly a cycle among them.
    gc.set_threshold(10_000)
    # Searching every library's objects for cycles would add a fifth to a short command.
    atexit.register(gc.freeze)
