"""The Share dialog: its three kinds of link, and the ways of passing one on."""

from urllib.parse import urljoin, urlsplit

import pytest
import segno
from playwright.sync_api import expect

from pannine.rules.money import signed_dollars
from playing import guest, play_round
from saving_steps import cards_on_view, deal_pan9, follow, saved_table
from table_steps import press
from visiting import bet_and_deal, expect_state, visit

QUIET_ZONE = 4
DARK_MODULES = """svg => {
    const places = [...Array(svg.viewBox.baseVal.width).keys()], path = svg.querySelector("path");
    return places.map(y => places.map(x => +path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))));
}"""


def shared_link(page):
    """The link on offer, once its QR code has been checked against it."""
    link = page.get_by_role("textbox", name="Link").input_value()
    code = page.get_by_role("img", name="QR code of the link")
    wanted = segno.make_qr(link).matrix_iter(border=QUIET_ZONE)
    assert code.evaluate(DARK_MODULES) == [list(row) for row in wanted]
    expect(code).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(code.locator("path")).to_have_css("fill", "rgb(0, 0, 0)")
    return link


def test_a_friend_opens_my_table_my_hand_and_my_shoe(page, new_context, site_url):
    visit(page, site_url + "?utm_source=chat#game=pan9")
    press(page, "Settings")
    page.get_by_label("Decks").fill("6")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    deal_pan9(page)
    press(page, "Draw")
    first = cards_on_view(page)
    press(page, "Deal")

    press(page, "Share")
    assert shared_link(page) == site_url + "#game=pan9&decks=6"
    expect(page.get_by_text("works only on this computer")).to_be_visible()
    page.get_by_label("Same cards for everyone").check()
    for_a_class = "#" + urlsplit(shared_link(page)).fragment
    assert len({play_round(guest(for_a_class, spare_seed)) for spare_seed in "abc"}) == 1
    press(page, "Play my shoe")
    expect(page.get_by_text("There is no shoe to share yet")).to_be_visible()
    press(page, "End this shoe and share it")
    expect(page.locator("#share-body .problem")).to_contain_text("Finish this hand first")
    page.keyboard.press("Escape")
    press(page, "Stand")
    second = cards_on_view(page)

    press(page, "Share")
    press(page, "A hand")
    page.get_by_label("Which hand").select_option("1")
    hand = shared_link(page)
    press(page, "Play my shoe")
    press(page, "End this shoe and share it")
    shoe = shared_link(page)
    page.keyboard.press("Escape")
    press(page, "History")
    press(page, "Share round 1")
    assert shared_link(page) == hand
    mine = saved_table(page)
    assert mine.seed not in shoe

    friend = new_context().new_page()
    visit(friend, hand)
    bet_and_deal(friend, "pan9")
    press(friend, "Draw")
    assert cards_on_view(friend) == first

    follow(friend, urlsplit(shoe).fragment)
    expect(friend.locator("#guest")).to_contain_text(
        f"To beat: {signed_dollars(mine.seat.totals.net)}"
    )
    bet_and_deal(friend, "pan9")
    press(friend, "Draw")
    assert cards_on_view(friend) == first
    press(friend, "Deal")
    press(friend, "Stand")
    assert cards_on_view(friend) == second
    expect(friend.locator("#guest")).to_contain_text("a draw")


@pytest.mark.browser_context_args(permissions=["clipboard-read", "clipboard-write"])
def test_a_seeded_table_is_passed_on_by_clipboard_or_share_sheet(page, site_url):
    def clipboard():
        expect(page.get_by_text("Link copied.")).to_be_visible()
        return page.evaluate("readClipboard()")

    link = site_url + "#game=pan9&decks=6&seed=%3Cb%3Emonday"
    visit(page, link + "&fbclid=1")
    page.evaluate("""() => {
        const clipboard = navigator.clipboard;
        window.readClipboard = () => clipboard.readText();
        delete Navigator.prototype.share;
    }""")
    press(page, "Share")
    assert shared_link(page) == link
    expect(page.get_by_role("button", name="Send…")).to_have_count(0)
    press(page, "Copy link")
    assert clipboard() == link

    # A plain HTTP page has no clipboard object, and a phone has a share sheet.
    page.evaluate("""async () => {
        await navigator.clipboard.writeText("");
        delete Navigator.prototype.clipboard;
        navigator.share = async shared => console.log(shared.url);
    }""")
    press(page, "This table")
    press(page, "Copy link")
    assert clipboard() == link
    with page.expect_console_message(lambda message: message.text == link):
        press(page, "Send…")
    expect_state(page, "betting")


def test_a_chat_app_finds_a_title_an_icon_and_a_preview_card(new_context, site_url):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(site_url)
    assert "Pan Nine" in page.locator('meta[property="og:title"]').get_attribute("content")
    assert "Pan Nine" in page.title()
    for selector, attribute in (('[property="og:image"]', "content"), ('[rel="icon"]', "href")):
        address = page.locator(selector).first.get_attribute(attribute)
        image = page.request.get(urljoin(site_url, address))
        assert image.headers["content-type"].startswith("image/")
