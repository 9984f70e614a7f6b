"""Alibaba's MNN, through the Express API of its wheel.

Each family of ops has a table whose rows call MNN, and `binding` expands a row into routes for each layout.
A reproducer is written by `recording` the calls that its row makes.
"""
