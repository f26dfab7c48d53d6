"""One plain search a file, as the window shows it. Each stands alone, so they repeat each other."""
