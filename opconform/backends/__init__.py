"""Adapters that run ops on real libraries."""
