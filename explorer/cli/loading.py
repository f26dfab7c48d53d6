"""Importing the large parts of the program quickly."""

import gc
import os
import sys
from importlib import import_module
from types import ModuleType


def load(name: str) -> ModuleType:
    """Return the module. What an import makes is never garbage, and to look for some would slow the start."""
    if name not in sys.modules and gc.isenabled():
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy starts threads that we never use
        gc.disable()
        try:
            import_module(name)
        finally:
            gc.freeze()
            gc.enable()
    return import_module(name)
