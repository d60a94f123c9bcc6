"""The worked steps and pictures that several kinds share."""
