"""ND4J's native CPU backend, in a JVM that JPype starts."""
