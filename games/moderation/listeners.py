from games.people import ownership

from . import belongings

ownership.listed.add(lambda: belongings.ALL)
