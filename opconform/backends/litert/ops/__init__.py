"""LiteRT's operators, in a table `ROWS` for each family of ops."""
