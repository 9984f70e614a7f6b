"""Triage of graphs. A cause is the smallest pattern of ops that fails, with a condition on its tensors."""
