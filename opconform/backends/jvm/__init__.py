"""What any Java backend needs.

`launching` starts a JVM inside the worker through JPype, `objects` reaches its classes and arrays, and
`reproducer` writes standalone Java programs. Nothing here imports a backend.
"""
