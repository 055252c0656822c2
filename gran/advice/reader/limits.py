"""How large a table may be."""

from gran.errors import InputError

MAX_BYTES = 500_000_000  # as stored, and again after unpacking
MAX_PACKING = 200  # real workbooks unpack to some 5 to 30 times their size
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000  # a cell takes about 100 bytes while it is text
MAX_LINE_LENGTH = 1_000_000
MAX_CLASSES = 100
MAX_LEVELS = 100  # distinct values of a text input
HEAD_ROWS = 100  # the separator and the header are sought in this many rows
MAX_LINES = 2 * (MAX_ROWS + HEAD_ROWS)  # some exports put a blank line after every row


def check_limit(count: int, limit: int, what: str) -> None:
    """Refuse a file that has more than `limit` of `what`."""
    if count > limit:
        raise InputError(f"The file has more than {limit:,} {what}, which is the limit.")
