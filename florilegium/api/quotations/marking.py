"""A copy of an edition's TEI file with its quotations marked."""

from collections.abc import Iterable
from pathlib import Path

from florilegium.api.texts.passages import resolver
from florilegium.engine.references.resolver import Resolver
from florilegium.loaders.sources import reopen
from florilegium.loaders.tei.marking import Marking, mark_quotations
from florilegium.schema.errors import InputError, UnresolvedError
from florilegium.schema.quotation import Fragment, Quotation, Reuse
from florilegium.store.connection import Store


def marked_tei(store: Store, work: str, chosen: Iterable[Quotation], *, original: str | Path | None = None) -> bytes:
    """The TEI file of one edition, with those of the quotations that it makes marked and all else untouched.

    `original` is the file, if it is no longer where it was loaded from. It must have the stored words. Quotations
    whose words are gone are left out.
    """
    references = resolver(store)
    urn, *others = dict.fromkeys(passage.document for passage in references.select(work))
    if others:
        raise UnresolvedError(
            f"{work} is {1 + len(others)} documents, and a TEI copy is of one; name one, such as {urn}"
        )
    file = reopen(str(Path(original).expanduser()) if original else references.edition(urn).file)
    if original is None and isinstance(file.content, Path) and not file.content.is_file():
        raise InputError(file.name, "is no longer there; name the edition's TEI file with --original")
    markings = [
        Marking(each.quoting.spans, _pointer(references, each.source), each.kind is Reuse.ALLUSION)
        for each in chosen
        if each.quoting.document == urn and not each.lost
    ]
    return mark_quotations(file, references.document(urn).text, markings)


def _pointer(references: Resolver, source: Fragment) -> str:
    ends = dict.fromkeys((source.units[0], source.units[-1]))
    return references.cref(source) or f"{source.document}:{'-'.join(ends)}"
