"""Dialogs for the words of a report, and for its review."""
