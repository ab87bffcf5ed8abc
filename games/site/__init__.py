"""What belongs to no page: style sheets, the web app's files, health and metrics."""
