"""The tab in which users watch their own program search, and find its first mistake."""

YOUR_CODE = "Your code"  # its name, which the top bar needs before the tab is loaded
