"""The shell around the tabs: the window, its events, the header, files and recent work."""

import explorer.ui  # noqa: F401  (it must be the first to import pygame)
