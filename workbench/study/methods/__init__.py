"""The ways from scores to an LR. `registry` lists them."""
