"""Linking, scoring and hearing recordings in the window."""
