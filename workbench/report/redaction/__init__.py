"""Keeping other people's names, and local paths, out of a report."""
