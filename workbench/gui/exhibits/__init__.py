"""The Exhibits view, where a case's sound is heard, marked and described."""
