"""From a case's recordings to its LR and its checks."""
