"""Deadlines, reminders and the task that wakes for them."""
