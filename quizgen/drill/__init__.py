"""Practice in the terminal, and the pacing rules that it shares with the practice page."""
