"""An LLM's second opinion on the lines that the matcher picks."""
