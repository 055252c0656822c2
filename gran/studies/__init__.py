"""Experiments: parameters and a seed in, a DataFrame out."""
