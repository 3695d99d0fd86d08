from django.db import models

from annotate.models import Project
from annotate.tasks.gist.models import Judgment


class CaseName(models.Model):
    """The name by which others cite a judgment. Its own citations are stored along with it."""

    judgment = models.OneToOneField(
        Judgment, models.CASCADE, primary_key=True, related_name="case_name"
    )
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    # Empty if its court or number is not known.
    name = models.TextField(blank=True)
    # Whether the citations in it, and those of it, have been looked up.
    is_linked = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["project", "name"], name="by_case_name"),
            models.Index(fields=["project", "is_linked"], name="to_link"),
        ]

    def __str__(self) -> str:
        return self.name


class CaseCitation(models.Model):
    """One place where a judgment names another case."""

    judgment = models.ForeignKey(Judgment, models.CASCADE, related_name="case_citations")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    span = models.JSONField()
    case = models.TextField()
    # Empty unless the citation says so.
    case_type = models.CharField(max_length=15, blank=True)
    # The span that it supports. Null where the case is only mentioned.
    passage = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(fields=["project", "case"], name="by_cited_case")]

    def __str__(self) -> str:
        return self.case


class CitationLink(models.Model):
    """A citation of a judgment that the project has."""

    citation = models.ForeignKey(CaseCitation, models.CASCADE, related_name="links", db_index=False)
    cited = models.ForeignKey(Judgment, models.CASCADE, related_name="+")
    # The sentences of the cited judgment that the citation's passage repeats. Null if none.
    quoted = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("citation", "cited", name="one_link_a_citation")]

    def __str__(self) -> str:
        return f"citation {self.citation_id} of judgment {self.cited_id}"


class GistKey(models.Model):
    """One of the keys by which a published gist is found again. It can always be made again."""

    judgment = models.ForeignKey(Judgment, models.CASCADE, related_name="+")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    key = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["project", "key", "judgment"], name="by_gist_key")]

    def __str__(self) -> str:
        return f"key {self.key} of judgment {self.judgment_id}"
