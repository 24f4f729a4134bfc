"""The public corpora that can be fetched by name, and which of their repositories' files are wanted."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from pydantic import Field

from florilegium.loaders.downloads import Repository
from florilegium.loaders.glaux import catalogue_rows
from florilegium.loaders.markup import parse, texts_at
from florilegium.loaders.sources import CTS_CATALOGUE, GLAUX_CATALOGUE, read_file
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.progress import Progress
from florilegium.schema.value import Value
from florilegium.text.names import name_words

_CHOICES_LISTED = 8


class Corpus(Value):
    """A public corpus."""

    name: str
    title: str
    repository: str
    """On GitHub."""
    licence: str
    texts: str = Field(exclude=True)
    """The paths of its editions, with the text group as the pattern's first group."""


_GREEK_EDITIONS = r"data/(\w+)/\w+/[\w.-]+-grc\w*\.xml"
_IN_EACH_HEADER = "Creative Commons, as each text's header says"

CORPORA = {
    corpus.name: corpus
    for corpus in (
        Corpus(
            name="bible",
            title="Rahlfs's Septuagint and the SBL Greek New Testament",
            repository="PatristicTextArchive/pta_data",
            licence=_IN_EACH_HEADER,
            texts=r"data/(pta9999)/\w+/[\w.-]+-grc\w*\.xml",
        ),
        Corpus(
            name="byzantine",
            title="Robinson and Pierpont's Byzantine New Testament",
            repository="byztxt/byzantine-majority-text",
            licence="Public domain",
            texts=r"csv-unicode/(ccat)/no-variants/\w{3}\.csv",
        ),
        Corpus(
            name="vulgate",
            title="The Clementine Vulgate",
            repository="BibleGet-I-O/Clementine-Vulgate",
            licence="Public domain",
            texts=r"src/(utf8)/\w+\.lat",
        ),
        Corpus(
            name="pta",
            title="The Patristic Text Archive",
            repository="PatristicTextArchive/pta_data",
            licence=f"{_IN_EACH_HEADER}; some forbid commercial use",
            texts=r"data/(?!pta9999)(\w+)/\w+/[\w.-]+-(?:grc|lat)\w*\.xml",
        ),
        Corpus(
            name="first1k",
            title="First1KGreek",
            repository="OpenGreekAndLatin/First1KGreek",
            licence="CC BY-SA 4.0",
            texts=_GREEK_EDITIONS,
        ),
        Corpus(
            name="perseus",
            title="The Greek texts of the Perseus Digital Library",
            repository="PerseusDL/canonical-greekLit",
            licence="CC BY-SA 4.0",
            texts=_GREEK_EDITIONS,
        ),
        Corpus(
            name="csel",
            title="The Corpus Scriptorum Ecclesiasticorum Latinorum, from uncorrected scans",
            repository="OpenGreekAndLatin/csel-dev",
            licence="CC BY-SA 4.0",
            texts=r"data/(\w+)/\w+/[\w.-]+-lat\w*\.xml",
        ),
        Corpus(
            name="glaux",
            title="GLAUx (Keersmaekers 2021), with lemmas and parts of speech",
            repository="alekkeersmaekers/glaux",
            licence="mostly CC BY-SA, as metadata.txt says of each text; some have none stated",
            texts=r"xml/(\d{4})-\d{3}[a-z]?\.xml",
        ),
    )
}


def corpus_named(name: str) -> Corpus:
    wanted = name.casefold().replace("first1kgreek", "first1k")
    if wanted not in CORPORA:
        raise UnresolvedError(f"no corpus is called '{name}'; choose one of {', '.join(CORPORA)}")
    return CORPORA[wanted]


def _author_names(repository: Repository, groups: Iterable[str], progress: Progress) -> dict[str, list[str]]:
    """The names that the catalogues give to each text group."""
    names: dict[str, list[str]] = defaultdict(list)
    if GLAUX_CATALOGUE in repository.files:
        [table] = repository.download([GLAUX_CATALOGUE], progress)
        for work, row in catalogue_rows(str(table), read_file(table)).items():
            names[work.partition("-")[0]].append(row.get("AUTHOR_STANDARD", ""))
    else:
        listed = [path for group in groups if (path := f"data/{group}/{CTS_CATALOGUE}") in repository.files]
        for entry in repository.download(listed, progress):
            names[entry.parent.name] = texts_at(parse(str(entry), read_file(entry)), "groupname")
    return {group: names[group] for group in groups if names[group]}


def _group_of(author: str, corpus: Corpus, repository: Repository, groups: list[str], progress: Progress) -> str:
    """The text group with this id or this name, or else the only one with a name whose words begin so."""
    for group in (author.lower(), author.lower().removeprefix("tlg")):
        if group in groups:
            return group
    names = _author_names(repository, groups, progress)
    wanted = name_words(author)

    def begins_so(name: str) -> bool:
        return bool(wanted) and all(any(word.startswith(start) for word in name_words(name)) for start in wanted)

    found = [group for group in names if wanted in map(name_words, names[group])]
    found = found or [group for group in names if any(map(begins_so, names[group]))]
    if len(found) == 1:
        return found[0]
    if not found:
        raise UnresolvedError(
            f"{corpus.name} has no author '{author}'; try the Latin name, or an id such as {groups[0]}"
        )
    choices = ", ".join(f"{names[group][0]} ({group})" for group in found[:_CHOICES_LISTED])
    raise UnresolvedError(f"'{author}' names several authors in {corpus.name}; give the id of one of {choices}")


def download_corpus(corpus: Corpus, author: str | None, repository: Repository, progress: Progress) -> list[Path]:
    """Bring the corpus, or one author of it, into the cache with its catalogues, and give the paths of the texts."""
    groups = {path: found[1] for path in sorted(repository.files) if (found := re.fullmatch(corpus.texts, path))}
    if not groups:
        raise UnresolvedError(f"{corpus.repository} has no texts where they used to be; download it and use 'load'")
    chosen = author and _group_of(author, corpus, repository, sorted(set(groups.values())), progress)
    texts = [path for path, group in groups.items() if not chosen or group == chosen]
    beside = {f"{path.rsplit('/', depth)[0]}/{CTS_CATALOGUE}" for path in texts for depth in (1, 2)} | {GLAUX_CATALOGUE}
    return repository.download([*texts, *sorted(beside & repository.files.keys())], progress)[: len(texts)]
