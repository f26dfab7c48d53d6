"""Text to values and back. Every parser returns a value or raises InputError."""
