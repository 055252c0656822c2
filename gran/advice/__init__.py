"""Both methods on a user's table. The commands and the notebooks share these."""
