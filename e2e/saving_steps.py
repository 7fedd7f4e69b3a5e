"""Steps and readings for the tests of saving, tabs, links and sharing."""

from playwright.sync_api import expect

from pannine.rules.money import dollars
from pannine.storage.exports import read_export
from pannine.storage.records import FIRST_TABLE, Record
from pannine.storage.tables import table_in, write_table
from table_steps import cards, press, switch_to
from visiting import bet_and_deal, expect_state, run_python

SAVE_KEY = "pannine.save"


def notice(page):
    return page.get_by_test_id("notice")


def stored(page, key=SAVE_KEY):
    return page.evaluate("key => localStorage.getItem(key)", key)


def store(page, text):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [SAVE_KEY, text])


def import_file(page, content, name="save.json"):
    page.locator("#settings-dialog").wait_for()  # a file can be set on a closed dialog's field
    file = {"name": name, "mimeType": "application/json", "buffer": content}
    page.get_by_label("Import").set_input_files(file)


def saved_table(page):
    return table_in(Record.parse(stored(page), FIRST_TABLE))


def saved_json(page):
    return write_table(saved_table(page))


def exported_table(page):
    return read_export(download(page, "Export")).first_table


def reload(page, state="betting"):
    page.reload()
    expect_state(page, state)


def follow(page, fragment):
    """Changes the fragment of the open page, as a link pasted into its address bar does."""
    page.evaluate("fragment => { location.hash = fragment }", fragment)


def expect_game(page, game):
    expect(page.locator("body")).to_have_attribute("data-game", game)


def expect_bankroll(page, cents):
    expect(page.get_by_test_id("bankroll")).to_have_text(dollars(cents, exact=True))


def cards_on_view(page):
    """Such as `3d Ks / back back`."""
    return " / ".join(" ".join(cards(page, side)) for side in ("player", "dealer"))


def deal_pan9(page):
    """From a table with no chips on it, as far as the decision."""
    switch_to(page, "Pan N9ne")
    bet_and_deal(page, "pan9")
    expect_state(page, "deciding")


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return started.value.path().read_bytes()


def break_python(page, method):
    """Makes the next call of a method such as `pannine.play.totals.Totals.add` raise."""
    module, owner, name = method.rsplit(".", 2)
    code = f"""
        def break_once():
            from {module} import {owner} as owner
            sound = owner.{name}
            def broken(*_):
                owner.{name} = sound
                raise RuntimeError("a <b>planted</b> fault")
            owner.{name} = broken
        break_once()
    """
    run_python(page, code)
