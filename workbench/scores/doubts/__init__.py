"""What could be misread in a file, and the questions that settle it."""
