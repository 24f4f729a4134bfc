from florilegium.engine.detection.fitting import substitutions
from florilegium.schema.quotation import Find
from tests.quoting import invented


def test_words_that_replace_each_other_in_several_places_get_one_root(monkeypatch):
    monkeypatch.setattr(substitutions, "COMMONEST", 1)
    texts = {}
    for name, (often, once) in {"text": ("δοῦλος", "λίθος"), "source": ("παῖς", "ἄρτος")}.items():
        texts[name] = invented(name, f"ἦλθεν {often} βασιλέως " * 3 + f"ἦλθεν {once} βασιλέως")
    pairs = tuple((place, place) for place in range(12) if place % 3 != 1)
    find = Find(quoting=texts["text"].whole, source=texts["source"].whole, score=0.9, alignment=pairs)
    assert substitutions.substitutions([find], {text.urn: text for text in texts.values()}, "grc") == {"παισ": "δουλ"}
