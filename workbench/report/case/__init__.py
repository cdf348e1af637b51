"""The case report: one page for the court, and then what a reviewer needs."""
