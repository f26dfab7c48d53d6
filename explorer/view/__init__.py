"""Draws a snapshot on any Surface. Nothing in here reads the clock, the mouse or the display."""

import explorer.ui  # noqa: F401  (it must be the first to import pygame)
