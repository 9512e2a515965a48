"""Recaps of a session."""
