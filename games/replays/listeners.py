from games.people import ownership
from games.play import hooks as play
from games.play import jobs

from . import belongings
from .models import Review
from .services import reviews, uploads

ownership.listed.add(lambda: belongings.ALL)
play.swept.add(jobs.when_due(Review, reviews.TASK))
play.tidying.add(lambda: [uploads.tidy])
