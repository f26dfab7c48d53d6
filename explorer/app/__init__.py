"""The window: the clock, input turned into commands, and one file for each tab."""

import explorer.view  # noqa: F401  (it must be the first to import pygame)
