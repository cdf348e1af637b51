"""Recordings as sound: decoding, measuring, playing, and two classical systems."""
