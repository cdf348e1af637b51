"""From chosen files to a study that holds them."""
