"""The history: its entries and events, and the hashes that chain them."""
