"""The shell around the tabs: the window, its events, the header, files and recent work."""
