"""From one run of a program to its takes and adds, and to its first mistake."""
