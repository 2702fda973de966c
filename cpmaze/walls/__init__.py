"""The classic stack solver. It knows doors, and nothing of colours."""
