"""The second text's experiments: cross-validation, and one colony watched move by move."""
