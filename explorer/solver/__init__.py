"""The searches: plain ones in `textbook`, the same a layer at a time in `waves`, and the formula."""
