"""One plain search a file, as the window shows and runs it. They share one shape, so they repeat each other.

The code pane leaves out the yields and the annotations. Its lines are short, as the pane is narrow.
"""
