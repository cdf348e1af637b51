"""Blind listening tests: drawing the pairs, hearing them, and what the answers show."""
