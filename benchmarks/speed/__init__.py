"""Speed, scale and endurance, against their targets. See docs/explanation/speed.md."""
