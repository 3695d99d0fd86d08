from annotate.actions.versions.predict_text import require_no_set_to_label
from annotate.members import require_task
from annotate.models import Membership
from annotate.tasks.causal.task import CausalTask


def as_reader(member: Membership) -> Membership:
    """The database shows the model's answers, so it is closed while a set is to be labelled."""
    require_task(member, CausalTask)
    require_no_set_to_label(member)
    return member
