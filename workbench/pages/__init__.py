"""All that each view and panel shows, made ready without Qt."""
