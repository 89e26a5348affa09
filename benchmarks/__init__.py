"""Each module runs as `.venv/bin/python -m benchmarks.NAME`. The figures are in docs/."""
