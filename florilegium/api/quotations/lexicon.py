"""What reviewers teach the engine: formulae that are no quotations, and the lemmas of forms."""

from datetime import UTC, datetime

from florilegium.api.quotations.decisions import reviewer
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.lexicon import LemmaCorrection, Lexicon, Nonquote
from florilegium.store import lexicon as stored
from florilegium.store.connection import Store
from florilegium.text.keys import accented_form
from florilegium.text.lemmas import lemmatise
from florilegium.text.tokens import words_in

LONGEST_FORMULA = 100


def lexicon(store: Store) -> Lexicon:
    """The store's nonquotes and corrected lemmas."""
    return stored.lexicon(store)


def add_nonquote(store: Store, words: str, *, by: str | None = None) -> Nonquote:
    """Keep a formula, in any inflection, from being by itself evidence of a quotation in later detection."""
    nonquote = Nonquote(words=_formula(words), by=reviewer(by), at=datetime.now(UTC))
    stored.add_nonquote(store, nonquote)
    return nonquote


def remove_nonquote(store: Store, words: str) -> None:
    """Let a formula count again. Accents and case do not matter."""
    if not stored.remove_nonquote(store, _formula(words)):
        raise UnresolvedError(f"{words!r} is not a nonquote. `florilegium lexicon list` shows them.")


def correct_lemma(store: Store, form: str, lemma: str, *, by: str | None = None) -> LemmaCorrection:
    """Give a form this lemma in later detection, whatever the dictionary says."""
    correction = LemmaCorrection(form=_word(form), lemma=_word(lemma), by=reviewer(by), at=datetime.now(UTC))
    stored.correct_lemma(store, correction)
    return correction


def remove_correction(store: Store, form: str) -> None:
    """Give a form its dictionary lemma again."""
    if not stored.remove_correction(store, _word(form)):
        raise UnresolvedError(f"The lemma of {form!r} is not corrected. `florilegium lexicon list` shows which are.")


def lemma_of(store: Store, form: str, language: str = "grc") -> str:
    """The lemma that detection gives a form."""
    corrected = {correction.form: correction.lemma for correction in lexicon(store).corrections}
    return corrected.get(accented_form(form, language)) or lemmatise([form], language)[0]


def _formula(text: str) -> str:
    if not 0 < len(words := words_in(text)) <= LONGEST_FORMULA:
        raise RefusedError(f"A nonquote has 1 to {LONGEST_FORMULA} words, and this has {len(words):,}.")
    return " ".join(words)


def _word(text: str) -> str:
    if len(words := words_in(text)) != 1:
        raise RefusedError(f"{text[:40]!r} is not one word. Give one form and one lemma.")
    return accented_form(words[0])
