"""The record of a search, and the snapshot through which everything else reads it."""
