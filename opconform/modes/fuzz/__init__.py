"""Rounds of fresh cases for as long as the user likes."""
