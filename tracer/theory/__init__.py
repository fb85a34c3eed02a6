"""The mathematics behind the table: the notes' derivation, and the questions that exams ask beside it."""
