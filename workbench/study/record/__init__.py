"""The history, the stored results and the study file."""
