"""Cases as files for a device that runs no Python, and the judging of what it writes back."""
