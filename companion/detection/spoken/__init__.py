"""Dice, withdrawals, tags, notes and Hourglasses, heard in ordinary English with no model."""
