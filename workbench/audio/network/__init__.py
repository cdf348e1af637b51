"""Running a speaker network that the user chose."""
