"""The editions in a TEI file, each with its text, its citation and its editors' references."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import starmap

from lxml import etree

from florilegium.loaders.divisions import Division, leaves, relocate
from florilegium.loaders.draft import Draft
from florilegium.loaders.languages import MODERN_WORDS, MOST_LEFT_OUT, modern_passages
from florilegium.loaders.markup import UNKNOWN_ENTITY, Element, name_of, text_of
from florilegium.loaders.omissions import Omitted
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.sources import Source
from florilegium.loaders.tei import milestones
from florilegium.loaders.tei.body import Body, Layout, language_of, walk
from florilegium.loaders.tei.footnotes import keyed_references
from florilegium.loaders.tei.header import declared_levels, describe
from florilegium.loaders.tei.migne import columns_marked, follows_migne, is_corpus_corporum
from florilegium.loaders.tei.printed_numbers import DIVISION_TAGS, number_by_headings
from florilegium.loaders.tei.references import marked_references
from florilegium.loaders.transcript import Transcript, looks_like_beta_code
from florilegium.loaders.wordings import spelt_out
from florilegium.schema.spans import Span, joined
from florilegium.text.tokens import GREEK_LETTER

TEI_ROOTS = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2")

_TITLE_LENGTH = 120
_SAMPLE = 5000


@dataclass(frozen=True)
class TeiEdition:
    header: Element
    element: Element
    """The one that holds its text."""

    @property
    def language(self) -> str | None:
        """The root's language is left aside, since it is that of the header."""
        inside = [
            element for element in (self.element, *self.element.iterancestors()) if name_of(element) not in TEI_ROOTS
        ]
        bodies = self.element.findall("{*}body")
        return next(filter(None, map(language_of, [*bodies, *inside])), None)

    def transcribe(self, options: ReadOptions, traced: bool = False) -> tuple[Body, Transcript]:
        in_beta_code = options.beta_code or self.declares_beta_code()
        sample = "".join(self._letters[:: 1 + len(self._letters) // _SAMPLE].split())
        language = "grc" if 3 * len(GREEK_LETTER.findall(sample)) > len(sample) else self.language
        body = walk(self.element, self._layout(), None if in_beta_code else language, traced)
        transcript = Transcript(body.pieces, in_beta_code, body.omissions)
        _remove_modern_passages(body, transcript)
        return body, transcript

    def declares_beta_code(self) -> bool:
        """Whether the header says Greek, or Beta Code, of a text that is written so."""
        used = [*self.header.iterfind(".//{*}langUsage/{*}language"), *self.header.iterfind("{*}encodingDesc/{*}p")]
        said = " ".join(f"{entry.get('ident', '')} {entry.get('id', '')} {text_of(entry)}" for entry in used).lower()
        if self.language != "grc" and not any(name in said for name in ("grc", "greek", "beta")):
            return False
        return looks_like_beta_code(self._letters)

    @cached_property
    def _letters(self) -> str:
        return etree.tostring(self.element, method="text", encoding="unicode", with_tail=False)

    def _layout(self) -> Layout:
        declared, element = declared_levels(self.header), self.element
        verses = [
            line
            for line in element.iter("{*}l")
            if next(line.iterancestors("{*}quote", "{*}q", "{*}note"), None) is None
        ]
        prose = sum(len(paragraph.text or "") for paragraph in element.iter("{*}p")) if verses else 0
        numbered = any(line.get("n") for line in verses)
        lines = (numbered or "line" in declared) and sum(len(line.text or " ") for line in verses) > prose
        divided = any(division.get("n") for division in element.iterdescendants(*DIVISION_TAGS))
        has_sections = any(mark.get("n") for mark in element.iter("{*}milestone"))
        paragraphs = any(paragraph.get("n") for paragraph in element.iter("{*}p", "{*}ab"))
        bare = not (divided or has_sections or lines)
        return Layout(
            lines or (bare and bool(verses) and not prose), paragraphs or bare, not (lines and declared == ["line"])
        )


def _remove_modern_passages(body: Body, transcript: Transcript) -> None:
    """Take out a translation that no `xml:lang` declares, unless it is nearly the whole text."""
    text = transcript.text
    if MODERN_WORDS.isdisjoint(text.words.values):
        return
    modern = list(modern_passages(text, [transcript.span(start, stop) for start, stop, _ in body.blocks]))
    spans = joined(span for _, span in modern)
    if spans and sum(span.size for span in spans) <= MOST_LEFT_OUT * len(text):
        for index, span in modern:
            body.omissions.add(Omitted.OTHER_LANGUAGE, partial(text.quote, [span]), body.blocks[index][2])
        transcript.remove(spans)


def _set_off(body: Body, transcript: Transcript, italics: Sequence[Span]) -> list[Span]:
    """The words in italics, `q` or `quote`. Of those inside each other, the outer one counts."""
    quoted = (positions for element, positions in body.quotations.items() if name_of(element) in ("q", "quote"))
    spans: list[Span] = []
    for span in sorted([*italics, *starmap(transcript.span, quoted)], key=lambda span: (span.start, -span.stop)):
        if span.size > 0 and (not spans or span.start >= spans[-1].stop):
            spans.append(span)
    return spans


def editions(root: Element) -> Iterator[TeiEdition]:
    for tei in root.iter("{*}TEI", "{*}TEI.2"):
        header, text = tei.find("{*}teiHeader"), tei.find("{*}text")
        if text is None:
            continue
        header = etree.Element("teiHeader") if header is None else header
        outer = text.findall("{*}body/{*}div")
        found = [division for division in outer if division.get("type") == "edition"]
        found = found or [division for division in outer if division.get("n", "").startswith("urn:cts:")]
        if not found or len({division.get("n") for division in found}) < len(found):
            found = [text]
        for element in found:
            number_by_headings(element, is_corpus_corporum(header))
            yield TeiEdition(header, element)


def _deepest_levels(divisions: Sequence[Division]) -> list[str]:
    paths = ([part.level, *_deepest_levels(part.children)] for part in divisions if part.stop > part.start)
    return max(paths, key=len, default=[])


def _structure_note(declared: list[str], whole: Division) -> list[str]:
    levels = _deepest_levels(whole.children) or ["section"]
    if len(levels) == len(declared) and all(
        level in names.split("|") for level, names in zip(levels, declared, strict=True)
    ):
        return []
    header = f"declares {'.'.join(declared)}" if declared else "declares no citation scheme"
    return [f"the header {header}; it is cited by {'.'.join(levels)}, as the body has it"]


def _cite(draft: Draft, edition: TeiEdition, body: Body, transcript: Transcript, options: ReadOptions) -> None:
    """Give the draft its divisions and its pagings."""
    words = len(draft.text)
    relocate(body.divisions, transcript.offset)
    whole = Division("", "", 0, words, children=body.divisions)
    placed = [(element, transcript.offset(position)) for element, position in body.milestones]
    series = milestones.gather(placed, follows_migne(edition.header))
    lines = series.pop("line", [])
    bekker = milestones.bekker_pages(whole, series, lines, words)
    lines = lines if milestones.marks_every_line(lines, words) else []
    if lines and "page" in series:
        notes = [(transcript.offset(position), text_of(note), note.sourceline) for position, note in body.footnotes]
        draft.marked = [*draft.marked, *spelt_out(keyed_references(notes, series["page"], lines, words))]
    milestones.subdivide(whole, series)
    numbered = lines if any(line.label for line in lines) and not bekker else []
    lined = next((name for name in ("page", "column") if name in series), None)
    pagings = {"bekker": bekker} if bekker else {}
    pagings |= {
        name: milestones.pages(name, marks, words, numbered if name == lined else ()) for name, marks in series.items()
    }
    if "column" in pagings:
        draft.description.migne = columns_marked(edition.header, series["column"], pagings["column"])
    if not whole.children and pagings:
        whole.children = pagings.pop("stephanus" if "stephanus" in pagings else next(iter(pagings)))
    draft.notes += _structure_note(declared_levels(edition.header), whole)
    if options.file_lines:
        draft.file_lines = not lines and any(leaf.level != "line" for leaf in leaves([whole]))
        milestones.add_lines([whole], [line.offset for line in lines] or transcript.line_starts())
    elif numbered and (not lined or milestones.runs_across_pages(numbered, series[lined])):
        milestones.add_numbered_lines(whole, numbered)
    draft.divisions, draft.pagings = whole.children, pagings


def read_tei(source: Source, root: Element, options: ReadOptions) -> Iterator[Draft]:
    for edition in editions(root):
        body, transcript = edition.transcribe(options)
        description = describe(source, edition.header, edition.element)
        description.language = edition.language
        description.titles += [
            heading for heading in body.headings[-1:] if 0 < len(heading) <= _TITLE_LENGTH and not description.titles
        ]
        italics = transcript.italics(body.italics)
        marked = spelt_out([*marked_references(body, transcript), *transcript.references(body.notes, italics)])
        set_off = _set_off(body, transcript, italics)
        draft = Draft(description, transcript.text, (), marked=marked, set_off=set_off, omissions=body.omissions)
        _cite(draft, edition, body, transcript, options)
        if draft.file_lines:
            draft.notes.append("its lines are those of the file, not of the printed edition")
        if unknown := transcript.string.count(UNKNOWN_ENTITY):
            draft.notes.append(
                f"{unknown} characters are unreadable or are entities that only an external file defines"
            )
        yield draft
