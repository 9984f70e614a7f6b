"""A project's settings: default options for its commands, from `opconform.toml` or `pyproject.toml`.

`search` finds the file that applies in a folder, `reading` turns it into `Settings`, and `keys` says what a
key takes. A mistake is reported with its file and line. Nothing here loads NumPy, so commands start quickly.
"""
