"""Frozen data that the other layers pass to each other."""
