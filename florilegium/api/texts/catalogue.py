"""Listing, describing and removing documents."""

from typing import Any

from pydantic import ValidationError

from florilegium.api.quotations.linking import link_sources
from florilegium.api.texts.passages import resolver
from florilegium.loaders.identity import author_fields
from florilegium.schema.document import Edition
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.progress import Progress, silent
from florilegium.schema.selection import Selection, items_of
from florilegium.schema.value import Value
from florilegium.store import catalogue
from florilegium.store.connection import Store
from florilegium.store.library import editions
from florilegium.store.revisions import sweep
from florilegium.text.books import books_named
from florilegium.text.names import name_key

CORRECTABLE = frozenset(
    {"title", "author", "attribution", "not_before", "not_after", "genre", "comments_on", "cpg", "licence", "edition"}
)


class Removal(Value):
    documents: tuple[Edition, ...]
    kept: int
    """Reviewed quotations that stay in the store, flagged."""


def list_documents(store: Store, selection: Selection | None = None) -> list[Edition]:
    """The stored documents, or those of a collection, an author or a work. Here a work means all its editions."""
    if selection is None:
        return list(editions(store))
    chosen, references = _selected(store, selection), resolver(store)
    return list(references.editions_of(chosen[0].urn)) if _names_a_work(store, selection) else chosen


def correct(store: Store, selection: str, **corrections: Any) -> list[Edition]:
    """Correct the metadata of the documents that `list_documents` gives. None clears a field.

    The corrections hold even when the file is loaded again.
    """
    if unknown := corrections.keys() - CORRECTABLE:
        raise RefusedError(f"{min(unknown)} cannot be corrected. These can: {', '.join(sorted(CORRECTABLE))}.")
    if not corrections:
        raise RefusedError("Nothing to correct. Give at least one field, such as --author.")
    urns = [edition.urn for edition in list_documents(store, selection)]
    if "author" in corrections:
        corrections |= author_fields(corrections["author"], editions(store))
    if book := corrections.get("comments_on"):
        if len(books := books_named(book)) != 1:
            raise UnresolvedError(f"{book!r} does not name one biblical book. Give its full name.")
        corrections["comments_on"] = books[0].code
    try:
        catalogue.correct(store, urns, corrections)
    except ValidationError as error:
        fault = error.errors()[0]
        raise RefusedError(f"{' '.join(map(str, fault['loc'])) or 'The metadata'}: {fault['msg']}.") from error
    link_sources(store)
    return list(map(resolver(store).edition, urns))


def alias(store: Store, work: str, name: str) -> Edition:
    """Give a work another name to cite it by."""
    edition = _one(store, work)
    if not any(character.isalpha() for character in name):
        raise RefusedError(f"An alias needs a letter, and {name!r} has none.")
    for other in editions(store):
        if other.work != edition.work and name_key(name) in map(name_key, other.aliases):
            raise RefusedError(f"{name!r} is already an alias of {other.title}. Choose another.")
    catalogue.alias(store, edition, [name.strip()])
    link_sources(store)
    return resolver(store).edition(edition.urn)


def prefer(store: Store, edition: str) -> Edition:
    """Make an edition the one that references to its work use."""
    urn = _one(store, edition).urn
    catalogue.prefer(store, urn)
    return resolver(store).edition(urn)


def remove(store: Store, selections: Selection, *, force: bool = False, progress: Progress = silent) -> Removal:
    """Take documents out, with the quotations in or from them that no one has added or decided on.

    If there are others, nothing is removed without `force`. Even then such quotations stay, flagged, and
    return to their words when the document is loaded again.
    """
    chosen: dict[str, Edition] = {}
    for selection in items_of(selections):
        found = list_documents(store, selection)
        if len(found) > 1 and _names_a_work(store, selection):
            urns = ", ".join(edition.urn for edition in found)
            raise RefusedError(f"{selection} has several editions. Name those to remove by URN: {urns}.")
        chosen |= {edition.urn: edition for edition in found}
    kept = catalogue.withdraw(store, list(chosen), even_if_reviewed=force)
    progress("Clearing the words", 0, None)
    sweep(store)
    return Removal(documents=tuple(chosen.values()), kept=kept)


def _names_a_work(store: Store, selection: Selection) -> bool:
    return isinstance(selection, str) and resolver(store).names_a_work(selection)


def _selected(store: Store, selection: Selection) -> list[Edition]:
    references = resolver(store)
    passages = references.select(selection)
    chosen = [references.edition(passage.document) for passage in passages]
    if any(passage.size < edition.words for passage, edition in zip(passages, chosen, strict=True)):
        raise RefusedError(f"{selection} is only a part of a document. Name a collection, an author, a work or a URN.")
    return chosen


def _one(store: Store, selection: str) -> Edition:
    first, *others = _selected(store, selection)
    if others:
        raise UnresolvedError(f"{selection} names {len(others) + 1} documents. Name one, by its title or URN.")
    return first
