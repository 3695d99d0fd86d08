"""The loop's tables. A task keeps its own in the `models.py` of its package."""

from annotate.models.audit import Event
from annotate.models.decisions import Comparison, Decision, Message, Review
from annotate.models.evaluations import EvaluationScore, EvaluationSet
from annotate.models.imports import ImportChange, PreparedBatch
from annotate.models.items import Document, Item
from annotate.models.people import AccessLink, Attempt, Token, User
from annotate.models.predictions import PendingPrediction, StoredFeatures
from annotate.models.projects import Membership, Project, Role

__all__ = [
    "AccessLink",
    "Attempt",
    "Comparison",
    "Decision",
    "Document",
    "EvaluationScore",
    "EvaluationSet",
    "Event",
    "ImportChange",
    "Item",
    "Membership",
    "Message",
    "PendingPrediction",
    "PreparedBatch",
    "Project",
    "Review",
    "Role",
    "StoredFeatures",
    "Token",
    "User",
]
