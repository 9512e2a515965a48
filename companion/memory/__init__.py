"""What comes back later: reminders and search."""
