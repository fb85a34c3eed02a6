"""Marking a student's working, and naming the mistakes in it."""
