from annotate.models.audit import Erasure, Event
from annotate.models.decisions import Comparison, Decision, Message, Review
from annotate.models.evaluations import EvaluationScore, EvaluationSet
from annotate.models.imports import ImportChange
from annotate.models.items import Document, Item, Label
from annotate.models.judgments import Judgment
from annotate.models.pairs import Pair
from annotate.models.people import AccessLink, Attempt, Token, User
from annotate.models.projects import Membership, Project, Role
from annotate.models.runs import BootstrapRun
from annotate.models.search import SearchEntry

__all__ = [
    "AccessLink",
    "Attempt",
    "BootstrapRun",
    "Comparison",
    "Decision",
    "Document",
    "Erasure",
    "EvaluationScore",
    "EvaluationSet",
    "Event",
    "ImportChange",
    "Item",
    "Judgment",
    "Label",
    "Membership",
    "Message",
    "Pair",
    "Project",
    "Review",
    "Role",
    "SearchEntry",
    "Token",
    "User",
]
