"""The schema and loader of rule packs."""
