"""A user's table, made ready for both tools and for reruns of the studies.

`load` reads a file, through `reader`, and `screening` chooses its inputs. `fill_codes` and
`dependence` find what would mislead a model, and `inputs` gives it the rows as numbers.
"""
