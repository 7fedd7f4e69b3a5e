"""A round of each game in real Firefox and WebKit, through Selenium: `make test-browsers`."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from visiting import FIRST_BET, WINNING_HANDS, asset, single_file_url

pytestmark = pytest.mark.other_browsers

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1"
)
START_WORKER = """
const [done] = arguments, worker = pannine.startWorker();
worker.onmessage = ({ data }) => done(data);
worker.onerror = ({ message }) => done(`failed: ${message}`);
worker.postMessage("echo");
"""


def program(*names, package):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.fail(f"Install {package}: {names[0]} is not on PATH.", pytrace=False)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr", package="Firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver", package="geckodriver"))
    return webdriver.Firefox(options, service)


def webkit(*arguments):
    options = webdriver.WebKitGTKOptions()
    for argument in arguments:
        options.add_argument(argument)
    service = webdriver.WebKitGTKService(program("WebKitWebDriver", package="webkit2gtk-driver"))
    return webdriver.WebKitGTK(options, service)


def webkit_as_iphone():
    """Pyodide reads the user agent, and takes another path on an iPhone."""
    driver = webkit("--automation", f"--user-agent={IPHONE}")
    assert driver.execute_script("return navigator.userAgent") == IPHONE
    return driver


@pytest.fixture(scope="module", params=[firefox, webkit, webkit_as_iphone])
def driver(request):
    with request.param() as started:
        started.set_window_size(1366, 900)
        yield started


@pytest.fixture(params=["hosted", "single file"])
def publish(request, server, tmp_path):
    def address_of(files):
        server.files = files
        return server.url if request.param == "hosted" else single_file_url(files, tmp_path)

    return address_of


def wait_for(driver, selector):
    return WebDriverWait(driver, 60).until(lambda _: driver.find_element(By.CSS_SELECTOR, selector))


def press(driver, name):
    buttons = driver.find_elements(By.TAG_NAME, "button")
    next(b for b in buttons if b.is_displayed() and b.accessible_name == name).click()


def load(driver, url):
    driver.get("about:blank")
    driver.get(url)
    wait_for(driver, "body[data-state=betting]")


@pytest.mark.parametrize("game", WINNING_HANDS)
def test_a_round(driver, publish, site_files, game):
    load(driver, publish(site_files) + WINNING_HANDS[game])
    press(driver, "$5 chip")
    wait_for(driver, f"[data-testid=bet-{FIRST_BET[game]}]").click()
    press(driver, "Deal")
    if game == "pan9":
        wait_for(driver, "body[data-state=deciding]")
        press(driver, "Stand")
    WebDriverWait(driver, 30).until(
        lambda _: "1,005" in wait_for(driver, "[data-testid=bankroll]").text
    )


def test_no_preloaded_file_is_sent_twice(driver, server):
    del server.files["sw.js"]
    server.netlify = False  # so that no cache can hide a second request
    load(driver, server.url)
    sent = [name for name in server.sent if name.endswith((".wasm", ".woff2"))]
    assert sorted(sent) == sorted({*sent, asset(server.files, "pyodide.asm.wasm")})


def test_another_language(driver, publish, site_files):
    load(driver, publish(site_files) + "#lang=zh-TW")
    assert "發牌" in wait_for(driver, "html[lang=zh-Hant] [data-testid=deal]").text
    driver.execute_script("sessionStorage.clear()")


def test_the_worker(driver, publish, next_version):
    load(driver, publish(next_version))
    assert driver.execute_async_script(START_WORKER) == "ECHO"


def test_reload_with_the_server_stopped(driver, server):
    load(driver, server.url)
    wait_for(driver, "body[data-offline=ready]")
    server.stop()
    load(driver, server.url)
    assert "%" in wait_for(driver, "[data-testid=edge-main]").text
