"""The graphs of the `fused` check.

An optimiser looks for patterns and replaces them. It nearly always gets the textbook form right. Its faults
are in near misses, which it takes for the pattern though they compute something else.

`chains.yaml` lists the patterns, and every composite op's `define` is one too. `tracing` turns a formula into
a draft, which is a graph without values. `changes` gives a draft's near misses, and `growing` adds random
steps. `filling` draws the values, and refuses a draft that is invalid or ill conditioned. `generator` numbers
the cases.
"""
