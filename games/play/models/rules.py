from django.db import models

from games.play.rule_choice import RuleChoice


class HasRules(models.Model):
    rules = models.CharField(max_length=9, default="guide")
    edition = models.CharField(max_length=12, default="classic")
    equations = models.CharField(max_length=12, default="sums")
    win_by = models.CharField(max_length=12, default="either")
    preset = models.CharField(max_length=8, blank=True)

    class Meta:
        abstract = True

    @property
    def choice(self) -> RuleChoice:
        return RuleChoice.of(self)
