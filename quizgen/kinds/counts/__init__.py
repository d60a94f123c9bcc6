"""The kinds that start from class counts."""
