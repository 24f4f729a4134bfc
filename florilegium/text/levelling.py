"""One spelling for what editors and scribes write in several ways, which shows neither a style nor a reading."""

import re
from collections.abc import Sequence
from functools import lru_cache

from florilegium.text.keys import ELISION, normal_form, sound_keys

_ELIDABLE = """
    αλλα αμα ανα αντι απο αρα γε δε δια ειτα ειτε επειτα επι εστι ετι ινα κατα μαλιστα με μετα μηδε μητε οιδα οτε ουδε
    ουκετι ουτε παντα παρα ποτε πωποτε σε ταυτα τε τινα τοιαυτα τοτε τουτο υπο ωστε
"""
_ASPIRATED = str.maketrans("πτ", "φθ")
_VARIANTS = {
    **{
        word[:-2] + last + ELISION: word
        for word in _ELIDABLE.split()
        for last in (word[-2], word[-2].translate(_ASPIRATED))
    },
    **dict.fromkeys(("ουκ", "ουχ", "ουκ" + ELISION, "ουχ" + ELISION), "ου"),
    "εξ": "εκ",
    "ουτωσ": "ουτω",
    "αιει": "αει",
    "αχρισ": "αχρι",
    "μεχρισ": "μεχρι",
}
_MOVABLE_NU = re.compile("(?:(?<=[σξψ]ι)|(?<=εστι)|(?<=..ε)(?<!ουδε)(?<!μηδε)(?<!ομε)(?<!αμε)(?<!ωμε)(?<!οθε))ν$")
_WRITTEN_AS_ONE = {
    (first, second): first + second
    for first, seconds in {
        "ου": "δε τε",
        "μη": "δε τε ποτε",
        "ει": "τε περ",
        "δια": "τουτο τι",
        "και": "τοι",
        "μεν": "τοι",
        "δη": "που ποτε",
        "επει": "δη",
    }.items()
    for second in seconds.split()
} | {("ου", "ετι"): "ουκετι"}
_FIRST_PARTS = frozenset(first for first, _ in _WRITTEN_AS_ONE)


@lru_cache(maxsize=1 << 18)
def levelled_form(form: str, language: str = "grc") -> str:
    """The normal form, with common elisions filled in and no movable letter.

    >>> levelled_form("Ἐφ’"), levelled_form("ἐστὶν"), levelled_form("γίγνεται")
    ('επι', 'εστι', 'γινεται')
    """
    word = normal_form(form, language)
    return _VARIANTS.get(word) or _MOVABLE_NU.sub("", word).replace("γιγν", "γιν")


@lru_cache(maxsize=1 << 16)
def collation_key(form: str, language: str) -> str:
    """Equal for words that are one reading. Greek words that only sound alike are two, as ἡμῶν and ὑμῶν are.

    >>> {collation_key(word, "lat") for word in ("cælum", "coelum", "Celum")}, collation_key("ἀλλ’", "grc")
    ({'celum'}, 'αλλα')
    """
    return levelled_form(form) if language == "grc" else sound_keys([normal_form(form, language)], language)[0]


def one_division(words: Sequence[str]) -> list[str]:
    """Levelled forms with such pairs as `ου δε` joined. The second of each pair is left empty, so that offsets hold."""
    divided = list(words)
    for place, word in enumerate(words[:-1]):
        if word in _FIRST_PARTS and divided[place] and (whole := _WRITTEN_AS_ONE.get((word, words[place + 1]))):
            divided[place : place + 2] = whole, ""
    return divided
