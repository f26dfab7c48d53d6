"""What this feature puts in the window."""
