"""Times NumPy on the computation of the tensorStatistics benchmarks, with the array already in memory."""

import time

import numpy as np


def measure_milliseconds(dtype: str) -> float:
    values = np.random.default_rng(0).standard_normal(2**25, dtype=np.float32).astype(dtype)
    start = time.perf_counter()
    low, high = float(values.min()), float(values.max())
    values.mean()
    values.std(dtype=np.float32)  # a float16 sum would overflow
    np.histogram(values, bins=128, range=(low, high))
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    for dtype in ("float32", "float16"):
        print(f"{dtype}: {min(measure_milliseconds(dtype) for _ in range(2)):.0f} ms")
