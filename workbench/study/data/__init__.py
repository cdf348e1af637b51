"""A study's parsed files, and the scores that a result rests on."""
