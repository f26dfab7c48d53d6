"""Worksheets: exercises made from a seed, and their answer key, as two PDFs."""

from explorer.homework.worksheet.documents import key_path, write_worksheet
from explorer.homework.worksheet.options import LIMITS, MAX_TITLE, PAPERS, Options

__all__ = ["LIMITS", "MAX_TITLE", "PAPERS", "Options", "key_path", "write_worksheet"]
