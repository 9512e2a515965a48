"""From sound or a transcript to lines of text."""
