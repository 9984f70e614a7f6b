"""PyTorch on the CPU: the control, against which the specs and their bounds are themselves checked.

Each family of ops has a table whose rows are functions of tensors. `binding` runs a row forward, and takes
its gradient by autograd.
"""
