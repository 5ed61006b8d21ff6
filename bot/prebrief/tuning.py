"""How each of our processes uses the machine."""

import gc
import os

YOUNG_OBJECTS = 50_000


def tune_process() -> None:
    """Call this before anything heavy is imported."""
    # The work is already spread over processes, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Batches are many small objects without cycles, which frequent collections would only re-read.
    gc.set_threshold(YOUNG_OBJECTS)


def release_memory() -> None:
    """Give back what a burst of work has left free. glibc would keep it for good."""
    import ctypes

    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
