"""The question marks that are left of Greek when Excel or Word saves it in a Western code page."""

import re

_POLYTONIC = re.compile("[\u1f00-\u1fff\u0313\u0314\u0342]")
# Windows writes a question mark for a letter that its code page lacks, or a like letter: πρός becomes p???.
_LOST_WORD = re.compile(r"\?{4,}|\?\?[^\W\d]|\?[^\W\d]{1,3}\?|\?[α-ω]")
_LOST_PHRASE = re.compile(r"\?\?\w{0,9}[,.]? \w{0,9}\?[\w?]{0,20}[,.]? \w{0,9}\?\?+")


def lost_greek(text: str, is_unicode: bool) -> re.Match[str] | None:
    """A few question marks may be a scholar's doubt, so a file that was saved as Unicode must show a whole phrase."""
    if "?" not in text or _POLYTONIC.search(text):
        return None
    return _LOST_PHRASE.search(text) or (None if is_unicode else _LOST_WORD.search(text))
