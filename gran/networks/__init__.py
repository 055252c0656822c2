"""Perceptrons and radial basis networks, their trainers and estimators."""
