"""A result in, a Chart (plain data) out; and the renderer for print."""
