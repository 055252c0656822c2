"""A user's file or DataFrame, made ready for both tools and for reruns of the studies.

`load` reads a file, through `reader`, and judges nothing. `preparation` does that for both, with
`fill_codes`, `screening`, `order`, `groups` and `leaks`. `inputs` gives the rows as numbers.
"""
