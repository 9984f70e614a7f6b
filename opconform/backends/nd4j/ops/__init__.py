"""The table of ND4J's ops, one module a family."""
