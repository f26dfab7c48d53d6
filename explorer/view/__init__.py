"""Draws state on any Surface."""
