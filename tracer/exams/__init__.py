"""Finding fair variants of an exam question, and writing them out."""
