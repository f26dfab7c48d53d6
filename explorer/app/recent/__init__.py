"""Recent work: the scene on screen is kept as it changes, so that nobody needs to save."""
