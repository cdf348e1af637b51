"""The Learn view. It never edits the open study."""
