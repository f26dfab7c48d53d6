"""Pictures and animations for slides, and the forms that export those and pages."""
