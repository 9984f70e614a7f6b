"""Graphs of op calls, as plain data. One op is a graph of one node."""
