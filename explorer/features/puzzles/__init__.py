"""The games of the Play tab."""
