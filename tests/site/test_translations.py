import io
from gettext import GNUTranslations

import pytest
from babel.messages import Catalog

from pannine.rules.games import GAMES
from sitebuild.languages import TRANSLATED, catalogues, extraction, markup
from sitebuild.project import BuildError


@pytest.fixture(scope="module")
def template():
    return extraction.extract()


def catalogue_of(messages):
    catalogue = Catalog(locale="es")
    for english, translated in messages.items():
        catalogue.add(english, translated)
    return catalogue


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_with_its_placeholders(template, code):
    catalogue = catalogues.read(code)
    assert list(catalogues.missing(catalogue, template)) == [], "make translations, then fill in"
    assert list(catalogues.mismatched(catalogue)) == []
    assert [message.id for message in catalogue if message.id and message.id not in template] == []


def test_messages_are_found_in_the_page_the_scripts_the_games_and_python(template):
    places = {place for message in template for place, _ in message.locations}
    assert {"index.html", "static/js/plaque.js", "py/sitebuild/assets.py"} <= places
    assert {f"py/pannine/games/{key}.toml" for key in GAMES} <= places
    assert any(message.pluralizable for message in template)
    assert "The game could not start." in template


def test_an_empty_unsure_or_absent_translation_is_missing():
    plural = ("{n} card", "{n} cards")
    template = catalogue_of(dict.fromkeys(["Deal", "Draw", "Stand", "Clear", plural]))
    catalogue = catalogue_of({"Deal": "Dar", "Draw": "", "Stand": "No", plural: ("{n} carta", "")})
    catalogue["Stand"].flags.add("fuzzy")
    assert list(catalogues.missing(catalogue, template)) == ["Draw", "Stand", "Clear", "{n} card"]


@pytest.mark.parametrize("wrong", ["Tienes.", "Tienes {puntos}.", "{score} {n}", "{score} {"])
def test_a_changed_placeholder_stops_the_build(wrong, tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    catalogues.write("es", catalogue_of({"You have {score}.": wrong}))
    with pytest.raises(BuildError, match=r"es\.po changes the \{placeholders\} of 'You have"):
        catalogues.compiled("es")


@pytest.mark.parametrize(
    ("code", "forms"), [("es", [1, 0, 1]), ("vi", [0] * 3), ("zh-Hant", [0] * 3)]
)
def test_plurals_follow_the_language(code, forms):
    plural = GNUTranslations(io.BytesIO(catalogues.compiled(code))).plural
    assert [plural(number) for number in (0, 1, 2)] == forms


def test_html_has_its_words_and_spoken_attributes_translated_and_nothing_else():
    page = (
        '<p id="it" aria-label="It\'s &amp; so">\n Two\n  words &lt; <kbd>D</kbd> 12</p>'
        '<!--view:x--><div translate="no"><div title="kept">kept</div>kept</div>'
        '<svg><path d="M1"/></svg><style>a > b { color: red }</style><input placeholder="type">last'
    )
    assert markup.messages(page) == ["It's & so", "Two words <", "type", "last"]
    assert markup.translate(page, str.upper) == (
        page.replace("It's &amp; so", "IT&#x27;S &amp; SO")
        .replace("Two\n  words", "TWO WORDS")
        .replace('"type">last', '"TYPE">LAST')
    )
