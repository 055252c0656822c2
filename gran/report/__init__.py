"""How things look: one style, shared charts and exhibits. Nothing here computes a result."""
