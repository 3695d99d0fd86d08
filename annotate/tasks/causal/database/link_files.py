"""Links between events as CSV and as GraphML, a line at a time."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from xml.sax.saxutils import escape

from annotate.formats.spreadsheet import csv_lines
from annotate.tasks.causal.database.link_counts import Link

COLUMNS = ("cause", "effect", "confirmed", "proposed")
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_GRAPHML_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="confirmed" for="edge" attr.name="confirmed" attr.type="int"/>
<key id="proposed" for="edge" attr.name="proposed" attr.type="int"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<graph edgedefault="directed">
"""


def links_as_csv(links: Iterable[Link]) -> Iterator[str]:
    rows = ([getattr(link, column) for column in COLUMNS] for link in links)
    return csv_lines(chain([COLUMNS], rows))


def links_as_graphml(links: Iterable[Link]) -> Iterator[str]:
    yield _GRAPHML_HEAD
    written: set[int] = set()
    for link in links:
        for key, name in ((link.cause_id, link.cause), (link.effect_id, link.effect)):
            if key not in written:
                written.add(key)
                label = escape(_NOT_IN_XML.sub("\ufffd", name))
                yield f'<node id="e{key}"><data key="label">{label}</data></node>\n'
        counts = {"confirmed": link.confirmed, "proposed": link.proposed, "weight": link.total}
        data = "".join(f'<data key="{name}">{count}</data>' for name, count in counts.items())
        yield f'<edge source="e{link.cause_id}" target="e{link.effect_id}">{data}</edge>\n'
    yield "</graph>\n</graphml>\n"


# For each ending of a file's name, its writer and its media type.
LINK_FILES = {
    "csv": (links_as_csv, "text/csv"),
    "graphml": (links_as_graphml, "application/graphml+xml"),
}
