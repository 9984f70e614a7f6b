"""What a run's results mean for CI."""
