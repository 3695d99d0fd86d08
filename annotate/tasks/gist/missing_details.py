"""Why a judgment has no court, number or date."""

from annotate.tasks.gist.models import Judgment
from models_app.problems import gettext_noop

_REASONS = {
    "court": gettext_noop("No court is named in its heading or in the file that it came in."),
    "number": gettext_noop("No case number stands in its heading or in the file that it came in."),
    "date": gettext_noop("No date stands at its close or in the file that it came in."),
}


def missing_details(judgment: Judgment) -> list[str]:
    """A sentence, still to be translated, for each of the three that it lacks."""
    return [reason for name, reason in _REASONS.items() if not getattr(judgment, name)]
