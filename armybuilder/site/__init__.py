"""Serving the site: the server, and what every request passes through."""
