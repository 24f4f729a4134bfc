"""A copy of an edition's TEI file with its quotations marked."""

from collections.abc import Collection, Iterable
from pathlib import Path

from florilegium.api.texts.passages import resolver
from florilegium.engine.references.resolver import Resolver
from florilegium.loaders.sources import reopen
from florilegium.loaders.tei.marking import Marking, mark_quotations
from florilegium.schema.errors import InputError, UnresolvedError
from florilegium.schema.quotation import Fragment, Quotation, Reuse, State
from florilegium.store.connection import Store


def marked_tei(
    store: Store,
    work: str,
    chosen: Iterable[Quotation],
    *,
    original: str | Path | None = None,
    states: Collection[State | str] = (State.VALID,),
) -> bytes:
    """The TEI file of one edition, with those of its quotations that are valid marked and all else untouched.

    `original` is the file, if it is no longer where it was loaded from. It must have the stored words. `states` asks
    for unreviewed quotations too. Those that are disputed, or whose words are gone, are always left out.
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
        Marking(each.quoting.spans, _pointer(references, each.source), each.kind is Reuse.ALLUSION, not each.placed)
        for each in sorted(chosen, key=lambda each: each.rank)
        if each.quoting.document == urn and not each.lost and each.state in set(states) - {State.DISPUTED}
    ]
    return mark_quotations(file, references.document(urn).text, markings)


def _pointer(references: Resolver, source: Fragment) -> str:
    if not source.document:
        return source.cited_as or ""
    ends = dict.fromkeys((source.units[0], source.units[-1]))
    return references.cref(source) or f"{source.document}:{'-'.join(ends)}"
