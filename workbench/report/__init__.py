"""A study in, one document model out; and the writers for PDF and Word."""
