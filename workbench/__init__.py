"""Forensic Voice Workbench."""

__version__ = "2.0.0"
PRODUCT = "Forensic Voice Workbench"
