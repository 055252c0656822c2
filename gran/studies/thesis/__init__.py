"""The thesis's experiments, and the questions it left open."""
