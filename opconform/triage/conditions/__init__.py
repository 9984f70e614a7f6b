"""Learning when a failure happens, from cases that passed and cases that failed."""
