"""PyTorch on the CPU: the control, against which the specs and their bounds are themselves checked."""
