"""Worksheets: exercises from a seed or from the user's own files, and their answer key, as two PDFs."""

from explorer.features.sharing.worksheets.documents import key_path, write_worksheet
from explorer.features.sharing.worksheets.options import LIMITS, MAX_TITLE, PAPERS, Options

__all__ = ["LIMITS", "MAX_TITLE", "PAPERS", "Options", "key_path", "write_worksheet"]
