"""Benchmarks: `python -m benchmarks.peers` and `python -m benchmarks.scale`."""

import os

# Idle BLAS threads spin, and would count as CPU time. This must come before NumPy's import.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
