"""Reading the rows of a list or of an edited export: which quotation each is about, and what it asks for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from florilegium.api.quotations.listing import citer
from florilegium.api.texts.passages import resolver
from florilegium.engine.quotations.anchors import Locator
from florilegium.engine.quotations.duplicates import Stored, words_key
from florilegium.engine.quotations.edits import Edit
from florilegium.engine.quotations.known import choice, exported, from_start, is_name_of, is_retyped, known, placed
from florilegium.engine.quotations.proofs import context_in, context_of, edited_columns
from florilegium.engine.quotations.sources import Source
from florilegium.engine.references.resolver import Resolver
from florilegium.loaders.lists import ListRow, Side
from florilegium.loaders.tables import AS_TEXT
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress
from florilegium.schema.quotation import Find, Fragment, Quotation, Reuse, State
from florilegium.schema.reference import Granularity, Numbering
from florilegium.schema.text import GAP
from florilegium.store.connection import Store
from florilegium.store.fragments import Shelf
from florilegium.store.library import editions
from florilegium.store.quotations import all_quotations_in, quotations_by_id
from florilegium.text.cells import CELL_LETTERS
from florilegium.text.wording import resembles, same_wording

_ROWS_A_STEP = 2_000
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0+)?")
_SIDES = ("quoting", "source")


class Rows:
    """What the rows of one file ask of a store. Reading them changes nothing."""

    def __init__(
        self, store: Store, rows: Sequence[ListRow], work: str | None, numbering: str | None, progress: Progress
    ) -> None:
        self.edits: dict[str, list[Edit]] = defaultdict(list)
        """For each stored quotation's id."""
        self.new: list[tuple[Edit, Find]] = []
        self.problems: dict[int, str] = {}
        self.withdrawn = 0
        """Unedited suggestions that the store does not have."""
        self.seen, self._references = editions(store), resolver(store)
        self._store, self._work, self._numbering = store, work, numbering
        self._shelf = Shelf(self.seen)
        self._citers = [citer(self._references, granularity) for granularity in Granularity]
        self._stored_in = cache(lambda urn: Stored(all_quotations_in(store, urn), self._shelf.place_of))
        self._locator = cache(lambda urn: Locator(self._references.document(urn)))
        stored = quotations_by_id(store, {row.cell("id") for row in rows} - {""})
        for done, row in enumerate(rows):
            if done % _ROWS_A_STEP == 0:
                progress("Resolving references", done, len(rows))
            try:
                self._read(row, stored.get(row.cell("id")))
            except (UnresolvedError, RefusedError) as error:
                self.problems[row.line] = str(error)

    def _read(self, row: ListRow, stored: Quotation | None) -> None:
        edit = _edit_in(row)
        if stored:
            self._require_unedited_places(row, edit, stored)
            version = _number(row, "version") or 0
            self.edits[stored.id].append(edit._replace(version=version))
        elif not row.cell("id"):
            # A copied row still has the order and the reviewer of the row that it was copied from.
            copied = {"source_order", "by"} - set(edit.edited) if edit.edited is not None else set()
            own = edit._replace(rank=None) if "source_order" in copied else edit
            own = own._replace(by="") if "by" in copied else own
            self.new += [(_as_new(own, find), find) for find in self._finds(row, edit)]
        elif edit.state is State.SUGGESTED and not (edit.note or edit.edited or edit.join or edit.split):
            self.withdrawn += 1
        else:
            for find in self._finds(row, edit):
                self._match(edit, find)

    def _require_unedited_places(self, row: ListRow, edit: Edit, stored: Quotation) -> None:
        """A verdict beside words or a reference that the scholar typed over is no verdict on the stored ones."""
        for name, fragment in zip(_SIDES, (stored.quoting, stored.source), strict=True):
            side = row.side(name)
            if row.cell(f"{name}_text") and f"{name}_text" in (edit.edited or ()):
                raise RefusedError(f"its {name}_text was edited, which cannot change the edition; put it back")
            if side.reference and self._is_retyped(row, edit, name) and not self._names(side.reference, fragment):
                role = "source" if name == "source" else "place"
                raise RefusedError(
                    f"{side.reference[:80]} is not the {role} of {stored.id}; clear the row's id to add it as another "
                    "quotation"
                )

    def _is_retyped(self, row: ListRow, edit: Edit, name: str) -> bool:
        if edit.edited is not None:
            return f"{name}_reference" in edit.edited
        return not row.side(name).start or is_retyped(self._references, *row.side(name), None)

    def _names(self, reference: str, fragment: Fragment) -> bool:
        if any(reference == cite(fragment) for cite in self._citers):
            return True
        named = exported(self._references, reference) if fragment.placed else None
        return named is not None and is_name_of(self._references, named, fragment)

    def _match(self, edit: Edit, find: Find) -> None:
        """Place a row whose id is from another store, or from before a detection, by its words."""
        self._shelf.fetch(self._store, find.documents)
        near = self._stored_in(find.quoting.document).same_as(find)
        identical = [each for each in near if words_key(each) == words_key(find)]
        decided = [each for each in near if each.state is edit.state and each.state.is_verdict]
        # An untouched suggestion takes the row's kind and origin as a new quotation does.
        if twin := next((each for each in identical if not each.untouched), None) or next(iter(decided), None):
            self.edits[twin.id].append(_as_new(edit, twin.find.model_copy(update={"kind": find.kind})))
        elif edit.state is State.DISPUTED:
            raise RefusedError("it is disputed in the store that it came from; settle it there, or use `share`")
        elif near and not identical and edit.state and edit.state.is_verdict:
            raise RefusedError(
                f"its bounds have moved since the export, and it is now {near[0].id}; export it again, or clear the "
                "row's id to keep the bounds that you saw"
            )
        else:
            self.new.append((_as_new(edit, find), find))

    def _finds(self, row: ListRow, edit: Edit) -> list[Find]:
        if row.cell("id") and not any((*row.side("quoting"), *row.side("source"))):
            raise UnresolvedError(
                f"no quotation has the id {row.cell('id')[:40]!r}; a later detection may have moved its bounds, so "
                "export it again"
            )
        (quoting, _), *others = self._words(row, edit, "quoting", self._references)
        side = row.side("quoting")
        if others or not quoting.document:
            raise UnresolvedError(f"{side.reference[:80]} is not one loaded passage; give each passage its own row")
        sources = self._words(row, edit, "source", self._references.for_sources_of(quoting.document))
        if not side.end and (quoting.size == 1 or not side.reference):
            quoting = from_start(self._references, quoting, sources)
        return known(quoting, sources, edit.kind)

    def _words(self, row: ListRow, edit: Edit, name: str, references: Resolver) -> list[Source]:
        """What one side names. If it is as it was exported, it must have the words that stand in the row."""
        side, text = row.side(name), edit.words[_SIDES.index(name)]
        is_export = bool(side.start and side.reference)
        if is_export and self._is_retyped(row, edit, name) and (edit.edited is not None or not row.cell("id")):
            return self._placed(references, row, Side(side.reference, "", "", ""))
        if is_export and edit.edited is not None and is_retyped(self._references, *side, None):
            # It is as it was printed, but in a house style under which it means something else here.
            side = side._replace(reference="")
        side = side._replace(document=side.document or (self._work if name == "quoting" else "") or "")
        if not (text and (is_export or row.cell("id"))):
            if row.cell("id") and not row.cell("quoting_text") and edit.state and edit.state.is_verdict:
                raise RefusedError("the store lacks its id, and without quoting_text nothing shows what was judged")
            return self._placed(references, row, side)
        try:
            named: Passage | None = self._placed(references, row, side)[0].passage
        except UnresolvedError:
            if side.document not in self._shelf.editions:
                raise
            named = None
        context = context_in(row.cell("proof")) if name == "quoting" else ""
        if found := self._followed(named, side.document, text, context, exactly=name == "quoting"):
            return [Source(found)]
        raise RefusedError(
            f"{side.reference[:80] or side.start} no longer has the words “{text[:60]}”, so the edition has changed "
            "since the export; export it again"
        )

    def _followed(self, named: Passage | None, urn: str, text: str, context: str, exactly: bool) -> Passage | None:
        """The words of a row: where they have the neighbours that they had, or else where the row says."""
        urn = named.document if named else urn
        words = self._references.document(urn).text
        is_there = named and (same_wording if exactly else resembles)(words.quote(named.spans), text)
        if named and is_there and context in ("", context_of(words, named.spans)):
            return named
        found = [Passage(document=urn, spans=spans) for spans in self._locator(urn).occurrences(text.split(GAP))]
        in_context = [each for each in found if context_of(words, each.spans) == context]
        in_place = [each for each in found if named and each.extent.within(named.extent) == each.extent]
        # Among other neighbours, only words that the text has once can be known.
        candidates = in_context or (in_place if not context or len(found) == 1 else [])
        return candidates[0] if len(candidates) == 1 else None

    def _placed(self, references: Resolver, row: ListRow, side: Side) -> list[Source]:
        """The words that one side names, if only one of the ways to read it names any."""
        numbering = choice(Numbering, "numbering", row.cell("numbering")) or self._numbering
        readings = row.readings(side)
        meanings: dict[tuple[Source, ...], Side] = {}
        for each in readings if len(readings) > 1 else ():
            with suppress(UnresolvedError):
                meanings.setdefault(tuple(placed(references, *each, numbering)), each)
        if len(meanings) > 1:
            one, other, *_ = meanings.values()
            short, long = next(cells for cells in zip(one, other, strict=True) if cells[0] != cells[1])
            raise UnresolvedError(
                f"the spreadsheet holds a place as a number, so it may be {short} or {long}; {AS_TEXT}"
            )
        return list(next(iter(meanings))) if meanings else placed(references, *readings[0], numbering)


def _as_new(edit: Edit, find: Find) -> Edit:
    """A row that is known by its words has no history in this store, and only a verdict in its state counts."""
    verdict = edit.state if edit.state and edit.state.is_verdict else None
    return edit._replace(state=verdict, kind=find.kind, edited=None, words=("", ""), named=find)


def _edit_in(row: ListRow) -> Edit:
    if row.record.fault:
        raise UnresolvedError(row.record.fault)
    # A text that fills its cell may have been cut, and shows nothing.
    quoting, source = (text if len(text := row.cell(f"{name}_text")) < CELL_LETTERS else "" for name in _SIDES)
    return Edit(
        row.line,
        choice(State, "state", row.cell("state")),
        row.cell("note"),
        kind=choice(Reuse, "kind", row.cell("kind")),
        rank=_number(row, "source_order"),
        by=row.cell("by"),
        edited=edited_columns(row.cell("proof"), row.cells),
        words=(quoting, source),
        join=row.cell("join"),
        split=row.cell("split"),
    )


def _number(row: ListRow, column: str) -> int | None:
    if not (cell := row.cell(column)):
        return None
    if not (number := _WHOLE_NUMBER.fullmatch(cell)):
        remedy = "leave that column as it was exported" if column == "version" else "write a whole number"
        raise UnresolvedError(f"{cell[:40]!r} is not a {column}; {remedy}")
    return int(number[1])
