"""The other ways to spell a Greek word: with or without its movable letter, and elided or in full."""

import re
from collections.abc import Iterator, Sequence

from florilegium.text.keys import ELISION, normal_form
from florilegium.text.lemmas import lemmatise

_TAKES_NU = re.compile("(?:[σξψτ]ι|..ε)$")
_WITH_MOVABLE_LETTER = ({"ου", "ουκ", "ουχ", f"ουκ{ELISION}", f"ουχ{ELISION}"}, {"ουτω", "ουτωσ"})
_ELIDED_ENDINGS = ("α", "ε", "ι", "ο", "αι")
_BEFORE_ROUGH_BREATHING = {"κτ": "χθ", "πτ": "φθ", "π": "φ", "τ": "θ", "κ": "χ"}


def other_spellings(key: str) -> set[str]:
    """The normal forms that may be the same word as this one. Some are other words, as οὐδέν is beside οὐδέ.

    >>> sorted(other_spellings("εστι")), "επι" in other_spellings("εφ’")
    (['εσθ’', 'εστιν', 'εστ’'], True)
    """
    if group := next((group for group in _WITH_MOVABLE_LETTER if key in group), None):
        return group - {key}
    spellings: set[str] = set()
    for full in _in_full(key):
        stems = [full.removesuffix(ending) for ending in _ELIDED_ENDINGS if full[1:].endswith(ending)]
        stems += [aspirated for stem in stems for aspirated in _changed(stem, _BEFORE_ROUGH_BREATHING)]
        spellings |= {full, *(stem + ELISION for stem in stems), *([f"{full}ν"] if _TAKES_NU.search(full) else [])}
    return spellings - {key}


def other_words(forms: Sequence[str], candidates: Sequence[str]) -> list[str]:
    """Those of the candidates that the dictionary lists under another lemma than any of the forms.

    >>> other_words(["οὐδέ"], ["οὐδ’", "οὐδέν"])
    ['οὐδέν']
    """
    own, theirs = ([normal_form(lemma) for lemma in lemmatise(words)] for words in (forms, candidates))
    # An elided form that the dictionary lacks is its own lemma, and may be any word that fits it.
    if all(lemma.endswith(ELISION) for lemma in own):
        return []
    pairs = zip(candidates, theirs, strict=True)
    return [form for form, lemma in pairs if lemma not in own and not _is_unlisted(form, lemma, own)]


def _is_unlisted(form: str, lemma: str, own: Sequence[str]) -> bool:
    return lemma == normal_form(form) and (lemma.endswith(ELISION) or bool({lemma[:-1], f"{lemma}ν"} & set(own)))


def _in_full(key: str) -> Iterator[str]:
    if key.endswith(ELISION):
        plain = _changed(key[:-1], {rough: smooth for smooth, rough in _BEFORE_ROUGH_BREATHING.items()})
        yield from (stem + ending for stem in (key[:-1], *plain) for ending in _ELIDED_ENDINGS)
    else:
        yield key[:-1] if key.endswith("ν") and _TAKES_NU.search(key[:-1]) else key


def _changed(stem: str, endings: dict[str, str]) -> list[str]:
    return [stem.removesuffix(old) + new for old, new in endings.items() if stem.endswith(old)]
