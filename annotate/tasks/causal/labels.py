from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class PairLabel(TextChoices):
    CAUSAL = "causal", _("Causal")
    NOT_CAUSAL = "not_causal", _("Not causal")
    BAD_SPLIT = "bad_split", _("Badly split")
