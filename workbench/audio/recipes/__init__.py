"""Copies of recordings that sound like those of a case."""
