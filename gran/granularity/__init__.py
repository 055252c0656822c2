"""The thesis's method: sensitivity, allocation and granular models."""
