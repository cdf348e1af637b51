"""Dialogs that bring files into the study."""
