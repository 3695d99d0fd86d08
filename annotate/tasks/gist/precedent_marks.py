"""A judgment's precedent as its page lists it, and as its script marks it in the text."""

from typing import Any

from django.urls import reverse

from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.shown import precedent_of


def add_precedent(context: dict[str, Any], judgment: Judgment) -> None:
    """To the context of a page that was typeset. A blind item has none."""
    if not (precedent := precedent_of(judgment)):
        return

    def link(name: str, key: int | None) -> list[str]:
        return [name, reverse("judgment", args=[judgment.item.project_id, key]) if key else ""]

    context["script"]["quoting"] = [
        [[one.span], [link(cited.case, cited.item) for cited in one.citations]]
        for one in precedent.quoting
    ]
    context["script"]["quoted"] = [
        [one.quoted, [link(one.citation, one.item)]] for one in precedent.cited_by if one.quoted
    ]
    # A citation with no passage is the case's own history.
    cites = {one.case: one.item for one in precedent.citations if one.passage or one.item}
    context |= {"precedent": precedent, "cites": list(cites.items())}
