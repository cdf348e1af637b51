"""The open document, its stored results and the study file."""
