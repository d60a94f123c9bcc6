"""Worksheets and keys, with the same content in HTML, LaTeX and PDF."""
