"""Test cases: an op's inputs and attributes, drawn from its spec or read from a file.

A drawn `case.Case` is a pure function of its seed, op, check, dtype and index, so any process can draw it
again. `generator` proposes inputs with the functions in `drawings/` until the spec's rules hold, and
`invalid` changes a valid case until one rule breaks. `files` and `case_text` read and write case files,
`records` turns a case into JSON data and back, and `names` gives what a condition sees of one.
"""
