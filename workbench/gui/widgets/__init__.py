"""Small widgets that many parts of the window use."""
