"""Read a user's table as it was saved, and say what was left out.

The stages, one a module: `source` turns a file into bytes and text; `delimited`, `workbook` and
`proben` turn those into rows; `layout` finds the header and the data; `numerals` and `columns`
give each column its type; `load` joins the stages.
"""

from gran.datasets.tables.load import Table, load_table
from gran.datasets.tables.names import find_column
from gran.datasets.tables.source import read_source

__all__ = ["Table", "find_column", "load_table", "read_source"]
