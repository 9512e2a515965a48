"""From lines to proposals."""
