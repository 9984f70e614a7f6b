"""Planning, worker processes and the collection of results."""
