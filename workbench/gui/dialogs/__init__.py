"""Dialogs. None blocks: each is opened, and calls back when it is accepted."""
