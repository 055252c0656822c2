"""Two tools for a user's own problem, built on the methods. The two studies need neither."""
