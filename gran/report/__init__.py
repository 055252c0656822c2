"""What notebooks and commands show. Figures draw tables and compute nothing."""
