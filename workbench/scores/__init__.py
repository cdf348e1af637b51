"""Files in, a ScoreTable out: bytes → table → column roles → comparisons → labels."""
