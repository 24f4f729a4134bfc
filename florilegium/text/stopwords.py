"""Lists of lemmas that are no evidence of a quotation, or that announce one."""


def _lists(grc: str, lat: str) -> dict[str, tuple[str, ...]]:
    return {"grc": tuple(grc.split()), "lat": tuple(lat.split())}


STOP_WORDS = _lists(
    grc="οὖν τε ὁ καί δέ γάρ τίς τις ἤ ἦ μέν μήν δή γε ἄρα ἄν αὐτός πότε",
    lat="et que atque ac autem enim nam ergo igitur quidem vero aut vel is ipse quis aliquis",
)
"""The Greek are the 18 of Gesche et al. 2017, section 2.5.2, which prints ἦ twice: the first is read as ἤ."""

SPEECH_WORDS = _lists(
    grc="φημί φάσκω λέγω εἶπον ἐρῶ γράφω βοάω κράζω ἐπάγω ἐπιφέρω ἐπιλέγω προστίθημι ἀκούω μαρτυρέω κηρύσσω ψάλλω "
    "φθέγγομαι διδάσκω πάλιν ἀλλαχοῦ γραφή προφήτης ἀπόστολος",
    lat="inquam inquit aio dico scribo loquor clamo addo audio testor lego iterum alibi scriptura propheta apostolus "
    "psalmista psalmus evangelium respondeo sequor subiungo adiungo rursus rursum item cano admoneo",
)
"""Words that bring a quotation in."""

PARENTHETIC_WORDS = _lists(grc="φημί γάρ δέ οὖν τοίνυν", lat="inquam inquit aio enim autem")
"""Words that an author puts inside a quotation."""

GLOSS_WORDS = _lists(
    grc="τουτέστι τουτέστιν ἀντί ἤγουν δηλόω σημαίνω ὁράω εἶδον ἑξῆς εἶτα",
    lat="scilicet videlicet significo video deinde intellego intelligo designo",
)
"""Words with which an author turns from a quotation to its meaning."""

FORMULAE = {
    "grc": (
        "ᾧ ἡ δόξα καὶ τὸ κράτος",
        "νῦν καὶ ἀεὶ καὶ εἰς τοὺς αἰῶνας τῶν αἰώνων ἀμήν",
        "εἰς τοὺς αἰῶνας τῶν αἰώνων ἀμήν",
        "ὁ κύριος ἡμῶν Ἰησοῦς Χριστός",
        "ἐν Χριστῷ Ἰησοῦ τῷ κυρίῳ ἡμῶν",
    ),
    "lat": (
        "in saecula saeculorum amen",
        "per omnia saecula saeculorum amen",
        "cui est honor et gloria",
        "cui est gloria et imperium",
        "qui vivit et regnat cum Patre in unitate Spiritus sancti Deus",
        "dominus noster Iesus Christus",
        "per Iesum Christum dominum nostrum",
        "in Christo Iesu domino nostro",
    ),
}
"""Recurring expressions, matched by their lemmas, that alone do not make a quotation."""
