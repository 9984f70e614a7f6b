"""The part of a Java binding that calls ND4J's ops.

Each `nd4j` entry becomes a row like those of the ND4J backend, and gets that backend's routes and
reproducers. `bindings/java` imports this package only for a binding that has such an entry.
"""
