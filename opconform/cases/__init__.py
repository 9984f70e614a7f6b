"""Valid and invalid test cases, drawn from a spec."""
