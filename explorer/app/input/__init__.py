"""From pygame's events to widgets and commands."""
