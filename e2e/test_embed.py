"""A table in a frame of another site."""

import gzip

from playwright.sync_api import expect

from sitebuild.preview import Preview
from table_steps import press
from visiting import visit

LIMIT_BEFORE_A_PRESS = 300_000
HOSTS_GZIP_LEVEL = 6
# Any use of storage is an error in the console, which fails the test.
BLOCK_STORAGE = """
    for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { get() {
            console.error(`${name} was used`);
            throw new DOMException("Access is denied.", "SecurityError");
        } });
    }
"""


def test_a_round_is_played_in_a_frame_of_another_origin(page, new_context, server, problems):
    problems.expect("request outside the site: " + server.url)
    visit(page, server.url + "#game=ez9&player=4c,5d,Ks&dealer=Ac,Ad,Kh")
    press(page, "Share", "Embed")
    code = page.get_by_role("textbox", name="HTML").input_value()
    page.close()

    post = f'<!doctype html><link rel="icon" href="data:,"><title>Blog</title>{code}'
    with Preview({"index.html": post.encode()}, netlify=False) as blog:
        address = blog.url.replace("127.0.0.1", "localhost")
        problems.expect("request outside the site: " + address)
        reader = new_context(reduced_motion="reduce", service_workers="allow").new_page()
        reader.add_init_script(BLOCK_STORAGE)
        server.sent.clear()
        reader.goto(address)
        frame = reader.frame_locator("iframe")
        expect(frame.locator("#player .card[data-card]")).to_have_count(3)
        reader.wait_for_load_state("networkidle")
        sent = sum(len(gzip.compress(server.files[n], HOSTS_GZIP_LEVEL)) for n in set(server.sent))
        assert sent < LIMIT_BEFORE_A_PRESS

        entries = reader.evaluate("history.length")
        press(frame, "Press to play")
        expect(frame.locator("body")).to_have_attribute("data-state", "betting")
        expect(frame.locator("#player .card[data-card]")).to_have_count(0)
        frame.get_by_test_id("bet-main").click()
        press(frame, "Deal")
        expect(frame.get_by_test_id("bankroll")).to_contain_text("1,005")
        expect(frame.get_by_test_id("triple-formula").first).to_be_visible()
        expect(frame.get_by_test_id("notice")).to_be_empty()
        assert "save" not in frame.locator("body").inner_text().lower()
        expect(frame.get_by_role("navigation").get_by_role("button")).to_have_text(
            ["Rules", "Mute"]
        )
        link = frame.get_by_role("link")
        assert link.get_attribute("href").startswith(server.url + "#game=ez9")
        assert "embed" not in link.get_attribute("href")
        press(frame, "Rules", "Close")
        assert reader.evaluate("history.length") == entries
        assert "sw.js" not in server.sent
