"""The Study as one frozen value, its edits, and what users call its parts."""
