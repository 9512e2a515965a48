"""State, commands, events and the resolver. No I/O, clock or randomness of its own."""
