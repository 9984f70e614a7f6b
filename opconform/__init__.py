"""A conformance suite for tensor ops."""
