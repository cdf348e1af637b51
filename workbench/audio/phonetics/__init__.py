"""Formants and f0: their settings, their measuring, and tracks corrected in Praat."""
