"""Settings for each of our processes, made before anything heavy is imported."""

import gc
import os

YOUNG_OBJECTS = 50_000


def tune_process() -> None:
    # The work is already spread over processes, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Batches are many small objects without cycles, which frequent collections would only re-read.
    gc.set_threshold(YOUNG_OBJECTS)
