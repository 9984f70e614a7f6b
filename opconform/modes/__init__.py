"""What each command does with the engine. `run`, `fuzz`, `accept` and `devices` feed the one pipeline.

`replay` and `sweep` use the workers alone: one runs given cases, and the other judges value by value.
"""
