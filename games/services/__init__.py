"""Every write. Locks are taken in one order: a user, then games by id, then the site’s stats."""
