from django.db.models import TextChoices

from annotate.tasks.base.reporting import Reporting
from annotate.tasks.base.task import Task
from annotate.tasks.base.yes_no_training import YesNoTraining
from tests.tasks.complaints.model import WordCounts


class Verdict(TextChoices):
    COMPLAINT = "complaint", "Complaint"
    OTHER = "other", "Something else"


class ComplaintTask(Task):
    kind = "complaint"
    title = "Complaints"
    labels = Verdict
    training_class = f"{__name__}.ComplaintTraining"
    reporting_class = f"{__name__}.ComplaintReporting"


class ComplaintTraining(YesNoTraining):
    model_class = WordCounts


class ComplaintReporting(Reporting):
    yes_label, no_label = Verdict.values
    yes_title, no_title = Verdict.labels
