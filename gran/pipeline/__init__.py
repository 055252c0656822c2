"""Chapters to papermill to Jupyter Book. Knows no science."""
