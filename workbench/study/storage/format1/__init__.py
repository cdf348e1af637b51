"""Opening a study of format 1, which stored no outcome of the import's guesses.

The guesses here are copies of those that format 1 was read with. They are frozen: a change to
one would change the LR of a case that a lab has reported.
"""
