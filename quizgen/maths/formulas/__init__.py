"""Authors' formulas: one bounded evaluator for floats and for exact numbers."""
