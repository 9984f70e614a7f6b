"""Cases that a user has a say in: those within a route's limits, and the calls of a workload.

Both settle a form first, which is the shapes and attributes, and then fill it with values.
"""
