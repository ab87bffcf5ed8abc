from django.db import models


class Outcome(models.Model):
    """How the latest try at an unattended job went, such as a backup or a mail."""

    job = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()
    worked_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)  # in a row, up to the latest try
    cause = models.CharField(max_length=20, blank=True)
    detail = models.CharField(max_length=300, blank=True)  # of the failure, or else of the result

    def __str__(self) -> str:
        return self.job


class Fault(models.Model):
    """A check that failed when it was last made."""

    name = models.CharField(primary_key=True, max_length=20)
    since = models.DateTimeField()
    is_lasting = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
