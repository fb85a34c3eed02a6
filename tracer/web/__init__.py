"""The page, and the one function behind it."""
