"""What is on screen, without pygame. Time comes in as `dt`."""
