"""Turns a snapshot into a drawing, and a drawing into SVG or PDF. Nothing in here imports pygame."""
