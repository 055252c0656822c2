"""From a file, as it was saved, to columns of numbers and labels.

`formats` turns a file into `text_rows`, with `delimited` and `workbook`; `layout` finds the
header and the data; `numerals` and `columns` give each column its type. `options` settle doubts.
"""
