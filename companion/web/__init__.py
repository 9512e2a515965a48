"""The World's page and its server."""
