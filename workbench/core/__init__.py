"""What every layer shares: errors, progress, caching, safe writing and shipped files."""
