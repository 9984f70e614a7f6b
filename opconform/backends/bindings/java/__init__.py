"""A user's Java kernels, called through JPype.

`binding` reads the file without a JVM, and `members` then finds each declared method among the user's
classes. `lowering` turns a call's arguments into Java values, which `running` passes and `statements`
writes into a reproducer.
"""
