from annotate.models.decisions import Comparison, Decision, Message, Review
from annotate.models.evaluations import EvaluationScore, EvaluationSet
from annotate.models.items import Document, Item, Label
from annotate.models.judgments import Judgment
from annotate.models.pairs import Pair
from annotate.models.people import AccessLink, User
from annotate.models.projects import Membership, Project, Role
from annotate.models.runs import BootstrapRun

__all__ = [
    "AccessLink",
    "BootstrapRun",
    "Comparison",
    "Decision",
    "Document",
    "EvaluationScore",
    "EvaluationSet",
    "Item",
    "Judgment",
    "Label",
    "Membership",
    "Message",
    "Pair",
    "Project",
    "Review",
    "Role",
    "User",
]
