"""Making a live page: fetching its runtime, and packing that with our own Python."""
