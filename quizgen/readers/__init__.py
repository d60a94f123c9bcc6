"""Read users' files: YAML documents, tables and rosters."""
