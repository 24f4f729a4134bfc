"""Learning which words authors put for one another, from the places where two aligned texts differ by one word."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from florilegium.schema.document import Document
from florilegium.schema.quotation import Find
from florilegium.text.lemmas import matching_lemmas, root

LEAST_SCORE, FEWEST_VERSES = 0.6, 3
WIDEST_GAP = 2
LEAST_SHARE = 0.004
"""Two roots are one if they replace each other this often, for each time that the commoner is quoted unchanged."""
SHORTEST, COMMONEST = 3, 0.002
"""Particles and the commonest words replace each other by chance."""
LARGEST_GROUP = 4


def substitutions(finds: Iterable[Find], documents: Mapping[str, Document], language: str) -> dict[str, str]:
    """For each root that has substitutes, the one root that stands for them all."""
    places: set[tuple[str, int, str, str]] = set()
    kept: set[tuple[str, int]] = set()
    for find in finds:
        if (find.score or 0) >= LEAST_SCORE:
            quoting, source = documents[find.quoting.document], documents[find.source.document]
            kept.update((source.urn, place) for _, place in find.alignment)
            places.update(
                (source.urn, other, quoting.text.words[place], source.text.words[other])
                for place, other in _facing(find)
            )
    forms = {form for *_, mine, theirs in places for form in (mine, theirs)}
    forms.update(documents[urn].text.words[place] for urn, place in kept)
    roots = {form: root(lemma, language) for form, lemma in zip(forms, matching_lemmas(forms, language), strict=True)}
    unchanged = Counter(roots[documents[urn].text.words[place]] for urn, place in kept)
    by_place = {(urn, place, tuple(sorted((roots[mine], roots[theirs])))) for urn, place, mine, theirs in places}
    pairs = Counter(pair for _, _, pair in by_place)
    groups: dict[str, list[str]] = {}
    for (one, other), count in sorted(pairs.items(), key=lambda item: (-item[1], item[0])):
        common = max(unchanged[one], unchanged[other])
        telling = min(len(one), len(other)) >= SHORTEST and common <= COMMONEST * len(kept)
        if telling and count >= max(FEWEST_VERSES, LEAST_SHARE * common):
            group = sorted({*groups.get(one, [one]), *groups.get(other, [other])})
            if 1 < len(group) <= LARGEST_GROUP:
                groups |= dict.fromkeys(group, group)
    return {each: group[0] for each, group in sorted(groups.items()) if each != group[0]}


def _facing(find: Find) -> Iterator[tuple[int, int]]:
    """The words that face each other in a short gap of the same length in both texts."""
    for (place, other), (next_place, next_other) in pairwise(find.alignment):
        if 1 < next_place - place == next_other - other <= WIDEST_GAP + 1:
            yield from zip(range(place + 1, next_place), range(other + 1, next_other), strict=True)
