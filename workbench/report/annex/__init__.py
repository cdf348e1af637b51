"""The annex for another expert, in English. It says each thing once."""
