"""The parts that standalone Python reproducers share.

A backend writes the body of `run()`, with `literals` for values and `copying` for its own functions.
`program` adds the inputs, and the `checks` that hold the answer to what is expected.
"""
