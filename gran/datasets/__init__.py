"""Shipped and downloaded sets, synthetic functions, and users' tables."""
