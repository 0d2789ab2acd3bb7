"""The pages around the game, for everyone."""

import pytest
from playwright.sync_api import expect

from .conftest import DESKTOP, PHONE
from .people import assert_accessible

pytestmark = pytest.mark.browser

GUIDE = [f"/how-to-play/{topic}/" for topic in ("luddo", "ludi", "snakes", "online")]
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, summary, input, textarea")]
  .filter((e) => e.checkVisibility() && !e.matches(".skip, p a:not(.button)"))
  .map((e) => [e.outerHTML, (e.closest("label") ?? e).getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.5)"""


@pytest.mark.parametrize(("kind", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "dark desktop"])
def test_every_page_is_accessible_with_targets_that_a_finger_can_hit(site, device, kind, scheme):
    (program,) = site.programs("Host")
    waiting, playing = program.create(kind="public", seats=6), program.create(kind="public", seats=6, game="ludi")
    link = program.post(f"/tables/{program.create()}/seats/0/link")["url"]
    program.post(f"/tables/{playing}/start")
    page = device(kind, color_scheme=scheme)
    for url in ("/", "/new", "/join", "/join?code=WRONG", "/nowhere", link, f"/t/{waiting}", f"/t/{playing}", *GUIDE):
        page.goto(url)
        expect(page.locator("#loading")).to_be_hidden()
        page.evaluate("document.querySelectorAll('details').forEach((details) => { details.open = true; })")
        assert_accessible(page)
        assert page.evaluate(SMALL_TARGETS) == [], url
    program.post(f"/tables/{waiting}/leave")


def test_the_hosts_form_explains_estimates_and_names_what_cannot_be_played(device):
    page = device()
    page.goto("/new")
    expect(page.locator("#length")).to_contain_text("Likely length: about")
    usual = page.locator("#length").inner_text()
    page.select_option("#preset", "quick-luddo")
    expect(page.locator("#length")).not_to_have_text(usual)
    page.locator("summary").click()
    page.get_by_label("Dice", exact=True).select_option("Two")
    expect(page.get_by_text("You play a 6 at once, and then throw again.")).to_be_visible()
    page.get_by_label("Partners").select_option("Yes")
    page.check("[name=seats][value='3']")
    expect(page.locator("#length")).to_have_text("partners needs 4 or 6 seats, not 3")
    page.get_by_role("button", name="Open the table").click()
    expect(page.get_by_role("alert")).to_contain_text("partners needs 4 or 6 seats")
    expect(page.get_by_label("Dice", exact=True)).to_have_value("2")
