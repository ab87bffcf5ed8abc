"""What the home page shows to an owner."""

from django import template

from games.owner.checks import CHECKS
from games.owner.selectors import lasting_faults

register = template.Library()


@register.simple_tag
def faults_in_words() -> str:
    return ", ".join(str(CHECKS[name].title) for name in lasting_faults() if name in CHECKS)
