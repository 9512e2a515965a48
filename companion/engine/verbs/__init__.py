"""The words that typed commands start with, and how what follows each is read."""
