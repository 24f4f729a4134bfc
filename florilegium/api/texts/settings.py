"""How the users of a store write references, and how each work is printed."""

from pathlib import Path

from florilegium.api.texts.catalogue import list_documents
from florilegium.api.texts.passages import resolver
from florilegium.engine.references.catalogue import listed
from florilegium.schema.errors import RefusedError, UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.reference import CitationStyle, Granularity
from florilegium.schema.settings import CitationSettings, OwnStyle
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.settings import change_settings, settings_of
from florilegium.text.house_styles import style_named
from florilegium.text.names import name_key


class SchemeChoice(Value):
    """One way to cite a work, such as by its chapters and sections or by Migne's columns."""

    name: str
    example: str
    in_use: bool


def citation_settings(store: Store) -> CitationSettings:
    """The store's citation style, and the schemes that were chosen for works."""
    return settings_of(store)


def set_style(store: Store, style: CitationStyle | OwnStyle | str | Path | None) -> CitationSettings:
    """Set how references are read and printed, for everyone who uses the store. None unsets it.

    The style is a language or a publisher's TOML file, whose content is stored.
    """
    chosen = style_named(style) if style else None
    return change_settings(store, lambda settings: settings.model_copy(update={"style": chosen}))


def cite_by(store: Store, work: str, scheme: str | None = None) -> list[SchemeChoice]:
    """The schemes in which a work can be printed, first the one by which scholars cite it. Name one to choose it.

    References are read in all of them whichever is chosen, and an edition that lacks it is printed in its own.
    """
    edition, *others = list_documents(store, work)
    if any(other.work != edition.work for other in others):
        raise UnresolvedError(f"{work} names several works. Name one, by its title or URN.")
    names = resolver(store).schemes(edition.urn)
    if scheme is not None:
        fitting = [name for name in names if name_key(name) == name_key(scheme)]
        fitting = fitting or [name for name in names if name_key(name).startswith(name_key(scheme).removesuffix("s"))]
        if len(fitting) != 1:
            raise RefusedError(f"{edition.title} cannot be cited by {scheme!r}. Choose {listed(names)}.")
        choice = {edition.work: fitting[0]}
        change_settings(store, lambda settings: settings.model_copy(update={"schemes": settings.schemes | choice}))
    references = resolver(store)
    middle = Passage.between(edition.urn, edition.words // 2, edition.words // 2 + 1)
    return [
        SchemeChoice(
            name=name,
            example=references.cite(middle, Granularity.LINE, scheme=name),
            in_use=name == references.scheme_of(edition.urn),
        )
        for name in names
    ]
