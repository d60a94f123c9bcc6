"""Renders papers and results as files, through `templates/`, without knowing any question kind."""
