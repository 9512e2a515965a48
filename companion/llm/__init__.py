"""The one client of the user's LLM server, with its prompts and tool schemas."""
