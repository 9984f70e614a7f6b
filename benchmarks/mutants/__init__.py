"""The parts of the mutation test, which benchmarks/mutation.py runs."""
