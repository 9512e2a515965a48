"""The live loop that joins hearing, detection, the engine and the ledger."""
