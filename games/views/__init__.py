"""One short function for each route."""
