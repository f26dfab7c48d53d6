"""Your code: the tab in which users watch their own program search, and find its first mistake."""
