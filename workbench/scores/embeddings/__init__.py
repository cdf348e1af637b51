"""Embeddings as a system: any pair is scored on demand, by its cosine."""
