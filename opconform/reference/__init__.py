"""The NumPy reference: every value comes with the interval that a correct kernel may land in."""
