"""What every layer shares: errors, progress, memory, safe writing and shipped files."""
