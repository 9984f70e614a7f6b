"""Op specs: loading, the expression language, and dtype and shape inference."""
