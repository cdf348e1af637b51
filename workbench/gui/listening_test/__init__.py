"""Drawing a blind listening test, taking it, and seeing its results."""
