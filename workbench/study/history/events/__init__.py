"""What the history records. The fields are stored, and the words are made when they are shown."""
