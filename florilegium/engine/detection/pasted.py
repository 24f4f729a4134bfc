"""Words that were typed or pasted, and are in no document."""

import re

from florilegium.schema.citation import MAIN_SCHEME, CitationScheme
from florilegium.schema.document import Document, Metadata
from florilegium.schema.errors import RefusedError
from florilegium.schema.spans import Span
from florilegium.text.lemmas import is_latin
from florilegium.text.tokens import GREEK_LETTER, tokenise, words_in

PASTED = "pasted"
LONGEST_TITLE = 9
"""More words than this are no title, so numbers among them are those of notes or verses."""
_QUOTED = re.compile(r"\s*[«»„“”\"]")
_ADDRESS = re.compile(r"\d|urn:|^\s*\[|\b[ivxlc]+[.:,] ?[ivxlc]+\b|\.\s*[ivxlc]+\W*$", re.IGNORECASE)


def reads_as_words(text: str) -> bool:
    """Whether something that does not resolve is Greek or Latin prose, and not a mistyped reference.

    >>> [reads_as_words(each) for each in ("ἅρμα θεοῦ", "fiat lux", "Quis divs", "Jn 1:99", "«Ps 1»")]
    [True, True, False, False, True]
    """
    words = words_in(text)
    if _QUOTED.match(text) or len(words) > LONGEST_TITLE or not text.strip():
        return True
    return not _ADDRESS.search(text) and (_is_greek(words) or 2 * sum(map(is_latin, words)) > len(words))


def pasted_document(words: str) -> Document:
    text = tokenise(words).text
    if not len(text):
        raise RefusedError("There are no words to look up. Give some Greek or Latin words, or a reference to them.")
    language = "grc" if _is_greek(text.words.between()) else "lat"
    scheme = CitationScheme.from_leaves(MAIN_SCHEME, [(("line",), ("1",), Span(0, len(text)))])
    return Document(Metadata(urn=PASTED, title="Pasted words", work_ids=(PASTED,), language=language), text, (scheme,))


def _is_greek(words: list[str]) -> bool:
    return 2 * sum(bool(GREEK_LETTER.search(word)) for word in words) >= max(1, len(words))
