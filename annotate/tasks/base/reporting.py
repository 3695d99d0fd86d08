"""What the agreement and models pages need to know of a task."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotate.models import Membership, Project, Review

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise


@dataclass(frozen=True)
class Grouping:
    """A way to break agreement down, such as by court."""

    # Its name in a page's address.
    name: str
    title: "_StrOrPromise"
    # The path from an item to its group.
    lookup: str
    group_titles: Mapping[str, Any] = field(default_factory=dict)


class Reporting:
    """Agreement is measured on a choice between two labels."""

    yes_label: str
    no_label: str
    yes_title: "_StrOrPromise"
    no_title: "_StrOrPromise"
    # Whether the choice is made for each part of an item, and counted in `Comparison` rows.
    compares_parts = False
    groupings: tuple[Grouping, ...] = ()
    items_title: "_StrOrPromise" = _("Items")

    # The agreement page's first sentence, and the sentence that says what people were asked.
    share_template = "shared/agreement/share.html"
    method_template = ""
    # What else can be done with a frozen evaluation set.
    frozen_set_template = ""
    # The models page, which may fill in the blocks of this one, and the score that it compares.
    models_template = "shared/versions/list.html"
    score_title: "_StrOrPromise" = _("accuracy")
    training_title: "_StrOrPromise" = ""

    def label_rows(self, answers: QuerySet[Review]) -> Iterator[list[object]]:
        """The table that the `agreement` command reads, with its header."""
        yield ["item", "annotator", "label"]
        usable = answers.filter(label__in=[self.yes_label, self.no_label])
        yield from map(list, usable.values_list("item", "user__username", "label").iterator())

    def models_context(self, project: Project) -> dict[str, Any]:
        """Anything more that `models_template` shows."""
        return {}

    def training_form(self, admin: Membership, posted: QueryDict | None) -> BaseForm | None:
        """The project's settings that steer its model, if it has any."""
        return None

    def other_lineages(self, project: Project) -> list[int | None]:
        """The keys of any lines of models that the project has beside its own."""
        return []
