"""Child processes, with caps on their time, output and memory."""
