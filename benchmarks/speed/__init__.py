"""Speed, scale and endurance, against their targets. See docs/speed.md."""
