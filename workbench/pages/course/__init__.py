"""The course in the Learn view, as data."""
