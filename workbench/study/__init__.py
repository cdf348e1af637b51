"""The Study, and the results that follow from it as pure functions."""
