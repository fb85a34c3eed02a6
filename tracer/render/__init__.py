"""A document's types, and one writer for each format. Writers escape and lay out; they know no boosting."""
