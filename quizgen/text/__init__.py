"""The message catalog, and the parsing of Markdown and maths that all formats share."""
