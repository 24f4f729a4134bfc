"""The sizes past which input is refused. Each is several times what the largest real edition needs."""

MEBIBYTE = 1 << 20

FILE_BYTES = 256 * MEBIBYTE
"""One file, on disk or unpacked from an archive."""

ARCHIVE_EXPANSION = 200
"""How many times its own size an archive may unpack to, beyond `ARCHIVE_ALLOWANCE`. GLAUx unpacks to 17 times."""

ARCHIVE_ALLOWANCE = 16 * MEBIBYTE
ARCHIVE_MEMBERS = 200_000

NESTING = 100
"""Elements inside each other in XML."""

CITATION_LEVELS = 16
"""Levels of citation above the word."""

NAME_CHARACTERS = 1000
"""One word, URN or citation. Each is a key of an index, which holds about 8 kB."""

INCLUDED_FILES = 10_000
"""Files that one TEI file includes."""

TABLE_COLUMNS = 256
"""Up to the last one that holds anything."""

SHEET_COLUMNS = 16_384
"""Empty ones too. It is the width of Excel's sheet."""

TABLE_ROWS = 5_000_000

CELL_CHARACTERS = 10_000_000
