"""The rules for stored quotations: where their words are, which are the same, and what an edit asks for."""
