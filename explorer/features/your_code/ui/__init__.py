"""Your code on screen."""
