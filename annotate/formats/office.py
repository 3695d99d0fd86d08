"""What Word and Excel files share: they are ZIPs, which are read whole."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from annotate.formats import limits
from annotate.formats.sources import Source
from models_app.problems import Problem, gettext_noop


def package(source: Source) -> io.BytesIO:
    saved = io.BytesIO(source.stream.read(limits.MAX_WORKBOOK_BYTES + 1))
    with damage_named(source.name):
        if (
            saved.getbuffer().nbytes > limits.MAX_WORKBOOK_BYTES
            or sum(one.file_size for one in zipfile.ZipFile(saved).infolist())
            > limits.MAX_WORKBOOK_BYTES
        ):
            raise Problem(
                gettext_noop(
                    "%(file)s unpacks to more than %(limit)s MB. Save it as CSV or plain text."
                ),
                file=source.name,
                limit=limits.MAX_WORKBOOK_BYTES // limits.MEGABYTE,
            )
    return saved


@contextmanager
def damage_named(name: str) -> Iterator[None]:
    try:
        yield
    except Problem:
        raise
    # Damage surfaces from the ZIP reader, the XML parser or the library, with no common base class.
    except Exception as error:
        raise Problem(
            gettext_noop("%(file)s is cut off or damaged. Save it again."), file=name
        ) from error
