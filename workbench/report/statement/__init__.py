"""The statement for the court: two or three pages, in the words of a wording file."""
