"""Writes the parts of the packages that follow from the protocol."""
