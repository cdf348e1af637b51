"""Bytes in, a table of text cells out."""
