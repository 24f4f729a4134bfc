"""Proper names and forms of address, which follow a text's subject and audience and are the first thing imitated."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from florilegium.models.style.wording import Wording, each_word
from florilegium.schema.document import Document
from florilegium.text.keys import accented_form

NAME = "*"
"""Stands for any proper name."""

_INTERJECTIONS = frozenset({"ὦ", "ὤ", "o"})
_VOCATIVES = frozenset(
    """αγαπητε αγαπητοι αδελφε αδελφοι ανθρωπε βασιλευ βελτιστε γυναι δεσποτα εταιρε κυριε μακαριε παι πατερ φιλε
    carissime carissimi charissime charissimi dilectissime dilectissimi domine""".split()  # noqa: SIM905
)
"""Style forms that are nearly always an address, with ὦ or without."""
_IN_AN_ADDRESS = _VOCATIVES | frozenset(
    "ανδρεσ αριστε βουλη γενναιε δαιμονιε δικασται θαυμασιε θυγατερ μητερ ξενε τεκνον φιλτατε fratres".split()  # noqa: SIM905
)
_LONGEST_ADDRESS = 4
_NOT_GREEK = re.compile("[a-z0-9]")
_FEWEST_MENTIONS = 3
_CAPITALISED = 0.6
"""A form that has a capital more often than this is a name. Any other only begins a sentence now and then."""


def without_addresses(document: Document, wording: Wording) -> Wording:
    """The words less vocatives, and in Greek less an editor's Latin and figures, with their capitals marked."""
    language = document.metadata.language
    capitals = each_word(document, wording.offsets, lambda form: form != form.lower(), bool)
    # In a text that is all in capitals they mark nothing.
    capitals &= 2 * capitals.sum() < len(capitals)
    opens = (wording.words == "ω") | (wording.words == "o")
    opens[opens] = each_word(
        document, wording.offsets[opens], lambda form: accented_form(form, language) in _INTERJECTIONS, bool
    )
    continues = capitals | _among(wording, _IN_AN_ADDRESS)
    address = opens | _following(opens)
    for _ in range(_LONGEST_ADDRESS - 2):
        address |= _following(address) & continues
    foreign = frozenset(filter(_NOT_GREEK.search, set(wording.words.tolist())) if language == "grc" else ())
    return replace(wording, capitals=capitals)[~(address | _among(wording, _VOCATIVES | foreign))]


def _following(marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.append(False, marked)[:-1]


def _among(wording: Wording, forms: frozenset[str]) -> NDArray[np.bool_]:
    return np.fromiter(map(forms.__contains__, wording.words.tolist()), bool, len(wording))


def learn_names(samples: Sequence[Wording]) -> frozenset[str]:
    """The forms that editors print with a capital, so that they are masked in a text without capitals too."""
    mentions = Counter(word for sample in samples for word in sample.words.tolist())
    capitals = Counter(word for each in samples if each.capitals is not None for word in each.words[each.capitals])
    return frozenset(
        word for word, count in capitals.items() if count >= max(_FEWEST_MENTIONS, _CAPITALISED * mentions[word])
    )


def names_masked(sample: Wording, names: frozenset[str], common: frozenset[str] | None) -> Wording:
    """Mask the known names, and any word with a capital that is not among the `common` words, if those are given."""
    masked = _among(sample, names)
    if common is not None and sample.capitals is not None:
        masked[sample.capitals] |= ~_among(sample[sample.capitals], common)
    return replace(sample, words=np.where(masked, np.array(NAME, object), sample.words))
