"""How large an input may be. Each limit lies well above real use."""

MEGABYTE = 1_000_000

# An uploaded file. The commands stream, and are held only by the limits below.
MAX_FILE_BYTES = 500 * MEGABYTE
# What a .gz or .bz2 file, or one file of an archive unpacks to.
MAX_EXPANDED_BYTES = 2_000 * MEGABYTE
# A whole archive may unpack to as much, or to this many times its size. Bombs pack far tighter.
MAX_PACKING_RATIO = 20
# A month of the Judicial Yuan's open data has about 100,000 files.
MAX_PACKED_FILES = 250_000
MAX_ARCHIVE_DEPTH = 2
MAX_PDF_BYTES = 200 * MEGABYTE
MAX_PDF_PAGES = 5_000
MAX_RTF_BYTES = 100 * MEGABYTE
MAX_RTF_DEPTH = 1_000
MAX_PAGE_CHARACTERS = 20_000_000
# A file of plain text, which may be a compilation of judgments.
MAX_COMPILED_CHARACTERS = 10_000_000
# What a workbook, a Word document or an ODT unpacks to. All of its text is in memory at once.
MAX_WORKBOOK_BYTES = 300 * MEGABYTE
# What has to be in memory at once: one line, or a JSON file that is not JSON Lines.
MAX_HELD_CHARACTERS = 100_000_000
# A text file that is not UTF-8 is held whole, to tell its encoding.
MAX_NON_UTF8_BYTES = 100 * MEGABYTE
# One judgment, gist or corpus document. Very long judgments have about 150,000 characters.
MAX_TEXT_CHARACTERS = 2_000_000
# An id has to fit an entry of a PostgreSQL index.
MAX_ID_CHARACTERS = 600
# A court's name, a title, a label.
MAX_FIELD_CHARACTERS = 1_000
# Bad rows of one file that are named one by one. The rest are counted.
MAX_NAMED_PROBLEMS = 50
# A file that starts with this many bad rows is of the wrong kind, and is not read further.
MAX_OPENING_PROBLEMS = 1_000
# Rows of a table in which its header is looked for, and the length of a header.
MAX_TITLE_ROWS = 30
MAX_HEADER_CHARACTERS = 10_000
# A table of labels. The statistics take memory in proportion to labels times distinct labels.
MAX_LABELS = 2_000_000
MAX_DISTINCT_LABELS = 100
MAX_LABELS_TIMES_DISTINCT = 10_000_000
