"""The systems that score recordings, and the models that they train."""
