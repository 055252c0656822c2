"""The studies' data: shipped and downloaded sets, and synthetic functions."""
