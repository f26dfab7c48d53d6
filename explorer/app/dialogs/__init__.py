"""What opens on top of a tab: menus, forms, the file chooser and the sheet of keys."""
