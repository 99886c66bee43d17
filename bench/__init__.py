"""The benchmarks. `pytest bench` runs the timings, and `python -m bench` everything else."""
