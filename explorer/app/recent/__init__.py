"""Recent work: keeping it, and listing it."""
