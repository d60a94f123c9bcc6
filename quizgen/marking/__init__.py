"""Parse a student's responses, and decide their marks."""
