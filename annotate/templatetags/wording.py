"""Turns stored texts into what a page shows."""

import json
import math
from datetime import timedelta
from itertools import groupby
from typing import TYPE_CHECKING, Any

from django import template
from django.utils.translation import gettext, ngettext

from annotate import dates
from annotate.models import Item, Membership, Project, Role
from models_app.problems import spell_out

if TYPE_CHECKING:
    from annotate.tasks.base.pages import Tab

register = template.Library()
register.filter(dates.clock)
register.filter(dates.day)
register.filter(dates.moment)
ROLES = "role", "old", "new"
LINE_STYLES = {"# ": "heading", "- ": "list"}


@register.filter
def spelt_out(note: dict[str, Any]) -> str:
    """The audit log keeps a role by its key, so that each reader gets their own word for it."""
    roles = {k: Role(v).label for k, v in note["values"].items() if k in ROLES and v in Role.values}
    return spell_out(note | {"values": note["values"] | roles}, gettext)


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value)


@register.filter
def time_left(duration: timedelta) -> str:
    seconds = duration.total_seconds()
    if seconds < 55:
        return gettext("about %(seconds)d seconds left") % {"seconds": 5 * (seconds // 5 + 1)}
    minutes = math.ceil(seconds / 60)
    text = ngettext("about %(minutes)d minute left", "about %(minutes)d minutes left", minutes)
    return text % {"minutes": minutes}


@register.filter
def task_tabs(member: Membership) -> list["Tab"]:
    return [tab for tab in member.project.task.pages.tabs if tab.is_for(member)]


@register.filter
def title_in(item: Item, project: Project) -> str:
    return project.task.pages.item_title(item)


@register.filter
def url_in(item: Item, project: Project) -> str:
    return project.task.pages.item_url(item)


@register.filter
def disagreement_in(item: Item, project: Project) -> str:
    return project.task.pages.describe_disagreement(item)


@register.filter
def guideline_blocks(project: Project) -> list[tuple[str, list[str]]]:
    text = project.guidelines or project.task.settings.default_guidelines(project)
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return [
        (style, [line if style == "paragraph" else line[2:] for line in run])
        for style, run in groupby(lines, lambda line: LINE_STYLES.get(line[:2], "paragraph"))
    ]
