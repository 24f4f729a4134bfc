"""From what a file says of itself to the metadata by which its work and its author are known."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from florilegium.loaders.draft import Description
from florilegium.loaders.options import ReadOptions
from florilegium.schema.document import Attribution, Metadata
from florilegium.text.books import BOOKS, Book, book_for, books_named
from florilegium.text.names import name_key

CTS_URN = re.compile(r"urn:cts:\w+:([\w-]+)\.([\w-]+)(?:\.[\w-]+)*")

_NAMESPACES = {"tlg": "greekLit", "ggm": "greekLit", "phi": "latinLit", "stoa": "latinLit", "pta": "pta"}
_CAPITAINS_STEM = re.compile(rf"({'|'.join(_NAMESPACES)})\d+\.[a-z]+\d+[a-z]?\.[\w-]+")
_DIOGENES_STEM = re.compile(r"(tlg|phi)(\d{4})(\d{3})")
# The TLG's canon lists an anonymous work under its own title, as if that were its author.
_NO_AUTHOR = re.compile(
    r"\b(?:anonym\w*|unknown|acta|apocalypsis|canticum|carmen|catenae|certamen|corpus hermeticum|didache|epistulae?"
    r"|epitaphium|evangelium|historia|hymni|liber|martyrium|oracula|paraleipomena|periplus|protevangelium|scholia"
    r"|sententiae|septuaginta|testamentum|vitae|aegimius|alcmaeonis|anacreontea|aseneth|batrachomyomachia|cypria"
    r"|dana[iï]s|epigoni|ilias parva|iliu persis|ninus|nostoi|oedipodea|paradoxographus|phoronis|res gestae|seniores"
    r"|septem sapientes|telegonia|theba[iï]s|titanomachia)\b",
    re.IGNORECASE,
)
_PSEUDONYM = re.compile(r"(?:^|\()ps(?:eudo|\.)-?(\?)?", re.IGNORECASE)
_DISPUTED_TITLE = re.compile(r"[\[(](?:(dub\w*\.?)|sp\.|spur\w*\.?)[\])]", re.IGNORECASE)
_COMMENTARY = re.compile(
    r"comment|scholia|selecta|catena|expositio|adnotationes|hypomnema|homiliae|excerpta in|fragment\w+ (?:in|ex)",
    re.IGNORECASE,
)
_SUBJECT = re.compile(r"\b(?:in|on|de|ad) (?:the |evangelium |epistulam ad |librum )?(?:(?:S\.|secundum) )?(\w+)")
_NOMINATIVES = {
    "am": ("as", "a"),
    "ae": ("as",),
    "em": ("", "es"),
    "im": ("is",),
    "um": ("us",),
    "i": ("us",),
    "os": ("i",),
    "is": ("i", "es"),
    "": ("",),
}


def slug(name: str) -> str:
    """A name as a part of a URN."""
    return re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", name)).strip("-") or "text"


def describe_book(name: str | Book, stem: str) -> Description:
    """One of the works that a file names. A biblical book is an edition of that book."""
    books = books_named(name) if isinstance(name, str) else [name]
    if len(books) == 1 and books[0].work_ids:
        work = next((work for work in books[0].work_ids if work.startswith("tlg")), books[0].work_ids[0])
        return Description(f"urn:cts:greekLit:{work}.{slug(stem)}")
    name = name if isinstance(name, str) else name.name
    return Description(f"urn:cts:local:{slug(stem)}-{slug(name)}", titles=[name])


def _urn(description: Description, stem: str) -> str:
    if description.urn:
        return description.urn
    if capitains := _CAPITAINS_STEM.fullmatch(stem):
        return f"urn:cts:{_NAMESPACES[capitains[1]]}:{stem}"
    if diogenes := _DIOGENES_STEM.fullmatch(stem):
        canon, author, work = diogenes.groups()
        return f"urn:cts:{_NAMESPACES[canon]}:{canon}{author}.{canon}{work}.{stem}"
    return f"urn:cts:local:{slug(stem)}"


def _attribution(author: str, title: str) -> Attribution:
    if disputed := _PSEUDONYM.search(author) or _DISPUTED_TITLE.search(title):
        return Attribution.DOUBTFUL if disputed[1] else Attribution.SPURIOUS
    return Attribution.GENUINE


def _subject(title: str, genre: str | None) -> Book | None:
    """The biblical book that the title of a commentary names, as `Commentarius in Isaiam` does."""
    if not _COMMENTARY.search(f"{title} {genre}"):
        return None
    for word in _SUBJECT.findall(title[:1].lower() + title[1:]):
        for ending, nominatives in _NOMINATIVES.items():
            for nominative in nominatives if word.endswith(ending) else ():
                if len(word) > 2 and len(books := books_named(word.removesuffix(ending) + nominative)) == 1:
                    return books[0]
    return None


def _distinct(names: Iterable[str], besides: str | None = None) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys(names) if name != besides)


def _author(description: Description, group: str | None, title: str) -> tuple[str | None, str | None]:
    """The author's name and id."""
    names = description.authors
    if not names or names[0] == title or any(_NO_AUTHOR.search(name) for name in names):
        return None, None
    if group is None:
        return names[0], slug(names[0]).lower()
    # The TLG files Pseudo-Plato under Plato, who is another person.
    return names[0], f"pseudo-{group}" if _PSEUDONYM.match(names[0]) else group


def identify(description: Description, stem: str, options: ReadOptions, language: str, file_lines: bool) -> Metadata:
    """Complete a description. A file with no URN is named by its stem."""
    urn = _urn(description, stem)
    parts = CTS_URN.fullmatch(urn)
    work_ids = [f"{parts[1]}.{parts[2]}" if parts else urn.rpartition(":")[2], *description.work_ids]
    book = BOOKS[description.book] if description.book else book_for(work_ids)
    titles = [*description.titles, *([book.name] if book else []), *([] if description.urn else [stem])] or [stem]
    title = options.title or titles[0]
    author, author_id = (None, None) if book else _author(description, parts[1] if parts else None, titles[0])
    aliases = description.authors if author else []
    if options.author and options.author not in aliases:
        (author, author_id), aliases = _author(Description(authors=[options.author]), None, ""), []
    if author and _PSEUDONYM.match(author):
        aliases = [name for name in aliases if _PSEUDONYM.match(name)]
    subject = None if book else _subject(title, description.genre)
    said: dict[str, Any] = {
        "attribution": description.attribution or _attribution("".join(description.authors[:1]), titles[0]),
        "not_before": description.not_before,
        "not_after": description.not_after,
        "genre": description.genre,
        "cpg": description.cpg,
        "licence": description.licence,
    }
    said |= options.model_dump(include=set(said), exclude_none=True)
    if book and language == "grc" and said["not_before"] is None and said["not_after"] is None:
        said["not_before"], said["not_after"] = book.years
    return Metadata(
        urn=f"{urn[: parts.end(2)] if parts else urn}.{slug(options.version)}" if options.version else urn,
        title=title,
        other_titles=_distinct(titles, besides=title),
        work_ids=_distinct([*work_ids, *(book.work_ids if book else ())]),
        language=language,
        book=book.code if book else None,
        numbering=description.numbering,
        author=author,
        author_id=author_id,
        author_aliases=_distinct(aliases, besides=author),
        comments_on=description.comments_on or (subject.code if subject else None),
        migne=tuple(description.migne),
        edition=description.edition,
        file_lines=file_lines,
        **said,
    )


def author_fields(name: str | None, known: Iterable[Metadata]) -> dict[str, object]:
    """The metadata for an author whom a user names: that of a known person who bears the name, or else a new one's."""
    for other in known if name else ():
        if other.author and name_key(name or "") in map(name_key, (other.author, *other.author_aliases)):
            return other.model_dump(include={"author", "author_id", "author_aliases"})
    author, author_id = _author(Description(authors=[name] if name else []), None, "")
    return {"author": author, "author_id": author_id, "author_aliases": ()}
