"""Confining a program to its own folder, with no network, by the system's own means."""
