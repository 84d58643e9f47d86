"""One file a method, their bases, and the table of methods."""
