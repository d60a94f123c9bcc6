"""The kinds whose questions a bank's author writes: `formula` and `choice`."""
