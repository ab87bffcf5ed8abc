"""The site: settings, processes and what every request passes through."""
