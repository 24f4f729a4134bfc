"""What reviewers teach the engine (Gesche et al. 2017, section 4.1.3)."""

from datetime import datetime

from florilegium.schema.value import Value


class Nonquote(Value):
    """A formula that is not by itself evidence of a quotation."""

    words: str
    """The forms, with a space between them."""
    by: str
    at: datetime


class LemmaCorrection(Value):
    form: str
    """As `accented_form` gives it."""
    lemma: str
    by: str
    at: datetime


class Lexicon(Value):
    nonquotes: tuple[Nonquote, ...] = ()
    corrections: tuple[LemmaCorrection, ...] = ()
