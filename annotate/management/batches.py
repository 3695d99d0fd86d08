"""Groups a stream of records, so that a model scores many at once in bounded memory."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from annotate.formats.languages import HasText

Record = TypeVar("Record", bound=HasText)

BATCH_CHARACTERS = 200_000


def batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record.text)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
