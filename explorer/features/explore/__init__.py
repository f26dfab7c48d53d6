"""Explore: one scene and its search."""
