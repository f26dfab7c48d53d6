"""Widgets, the controls that the tabs share, and the painter for pygame."""

import os

from explorer.errors import InputError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # the banner would go to standard output

_MEND = "run `pip uninstall -y pygame pygame-ce` and then `pip install pygame-ce`"
try:
    import pygame
except ImportError:
    raise InputError(f"drawing needs pygame-ce, which cannot be imported: {_MEND}") from None
if not getattr(pygame, "IS_CE", False):
    raise InputError(f"the package pygame has overwritten pygame-ce: {_MEND}")
