"""Graphs as people write them. A reader collects what a text says, and `reading` makes a graph of it."""
