"""The person who runs the site: how they become its owner, and learn what does not work."""
