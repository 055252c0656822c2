"""The paper's experiments, and the question it left open."""
