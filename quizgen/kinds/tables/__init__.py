"""The kinds whose question is about a table of labelled rows, or the tree grown from it."""
