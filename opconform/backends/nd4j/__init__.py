"""ND4J's native CPU backend, in a JVM that JPype starts.

`ops` has a row for each op, which `routes` expands into calls that are `eager` or through `samediff`. The
classes in `java` make each call in one crossing from Python, with arrays between guards. They use only
ND4J's public interfaces, so that a run tests the same library as its `reproducer`.
"""
