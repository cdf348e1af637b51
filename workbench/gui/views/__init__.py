"""The views, one a tab."""

TITLES = ("Congruence", "Line-up", "Validation", "Speakers", "Learn")
