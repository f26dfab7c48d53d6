"""What comes of checking: a report, marks, and a whole class’s sheet and pages."""
