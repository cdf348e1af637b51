"""Arrays in, numbers out. Higher scores always favour the same speaker."""
