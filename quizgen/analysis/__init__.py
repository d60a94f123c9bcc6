"""Solve, check and audit the splits and tables that users bring."""
