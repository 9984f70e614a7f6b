"""Fetch the pinned libnnacl and ND4J jars into the user's cache."""
