"""The example that ships with the program, and the self-check on it."""
