from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class GistLabel(TextChoices):
    GIST = "gist", _("Has a gist")
    NO_GIST = "no_gist", _("Has no gist")
