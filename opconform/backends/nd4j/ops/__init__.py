"""The table of ND4J's ops, one module a family.

A row names the entry points of one op and maps our inputs and attributes to their arguments. It never touches
the JVM, so that it can be written into a reproducer as well as run.
"""
