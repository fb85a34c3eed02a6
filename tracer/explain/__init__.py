"""From results to documents: all the wording, and the choice of what to show."""
