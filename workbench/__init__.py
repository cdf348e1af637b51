"""Forensic Voice Workbench."""

__version__ = "1.0.0"
PRODUCT = "Forensic Voice Workbench"
