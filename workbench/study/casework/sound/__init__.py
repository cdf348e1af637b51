"""What a case's sound adds: whose voice counts, copies of the lab, and formant settings."""
