"""Knows the Judicial Yuan's list of withdrawn judgments from a file of judgments."""

import re

from annotate.formats.sources import Source
from models_app.problems import Problem, gettext_noop

FILE_NAME = re.compile(r"(\A|[/\\])delete[-_ ]?infor\b[^/\\]*\Z", re.IGNORECASE)
_HEADER = re.compile(r"^(?=[^\r\n]*刪除日期)(?![^\r\n]*。)[^\r\n]*裁判\s*ID", re.I | re.M)
_TOP = 2000


def is_withdrawn_list(source: Source) -> bool:
    if FILE_NAME.search(source.name):
        return True
    return source.is_text and has_header_of_list(source.opening[:_TOP])


def has_header_of_list(text: str) -> bool:
    return bool(_HEADER.search(text))


def refuse_withdrawn_list(source: Source) -> None:
    if is_withdrawn_list(source):
        template = gettext_noop(
            "%(file)s lists withdrawn judgments, so it adds nothing. "
            'An admin erases them with "Apply a list of withdrawn judgments".'
        )
        raise Problem(template, file=source.name)
