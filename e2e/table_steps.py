"""The steps that the tests of the table share."""

import re

from visiting import expect_state, visit

SCREENS = {
    "laptop": (1366, 650),
    "phone": (390, 664),
    "small phone": (360, 560),
    "landscape": (667, 331),
    "projector": (1920, 1080),
}
UNDER_MORE = {"Add a seat", "Leave", "Share", "Settings"}


def resize(page, screen):
    page.set_viewport_size(dict(zip(("width", "height"), SCREENS[screen], strict=True)))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        if name in UNDER_MORE:
            open_more(page)
        button(page, name).click()


def open_more(page):
    """On a phone at the table, the header's other buttons are in a menu."""
    if page.locator("#open-more").is_visible() and not page.locator("dialog[open]").count():
        page.locator("#open-more").click()


def switch_to(page, name):
    page.locator("#choose-game").click()
    press(page, name)


def bet(page, **chips):
    for spot, dollars in chips.items():
        press(page, f"${dollars} chip")
        page.get_by_test_id(f"bet-{spot}").click()


def number(text):
    return float(re.sub("[$,%+]", "", text).replace("−", "-"))


def figure(page, test_id):
    return number(page.get_by_test_id(test_id).text_content())


def cards(page, side):
    faces = page.get_by_test_id(f"{side}-hand").get_by_role("img")
    return faces.evaluate_all("faces => faces.map(face => face.dataset.card)")


def open_guest(page, fragment):
    """Follows a link without loading the page again, and waits for its new guest table."""
    page.evaluate(
        """fragment => new Promise((done, fail) => {
            const kept = () => sessionStorage.length + localStorage.length, known = kept();
            location.hash = fragment;
            const check = () => kept() > known ? done() : setTimeout(check);
            check();
            setTimeout(() => fail(new Error(`No new table: ${notice.textContent}`)), 30_000);
        })""",
        fragment,
    )
    expect_state(page, "betting")


def choose(page, **settings):
    press(page, "Settings")
    page.locator("#settings-dialog").wait_for()
    for name, value in settings.items():
        field = page.locator(f"#set-{name}")
        if isinstance(value, bool):
            field.set_checked(value)
        elif isinstance(value, int):
            field.fill(str(value))
            field.blur()
        else:
            field.select_option(value)
    page.keyboard.press("Escape")


def visit_with_motion(page, url, pace):
    visit(page, url)
    page.emulate_media(reduced_motion="no-preference")
    choose(page, pace=pace)
