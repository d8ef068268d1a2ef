"""Reading the order language."""
