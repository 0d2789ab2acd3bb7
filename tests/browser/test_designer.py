"""Designing a board on a phone, printing it and playing on it."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.games.designer.pictures import photo

from .conftest import DESKTOP
from .people import assert_accessible, join_as_guest, play, seq_on

pytestmark = pytest.mark.browser


def start_board(page, shape, theme="classic"):
    page.goto("/boards/")
    page.check(f"[name=shape][value={shape}]")
    page.check(f"[name=theme][value={theme}]")
    page.get_by_label("Your name").fill("Gran")
    page.get_by_role("button", name="Start designing").click()
    expect(page.locator("#saved")).to_have_text("Saved")


def space(page, name):
    return page.locator(f'#sheet [data-space="{name}"]')


def middle_of(page, name):
    # In one step, because each save replaces the picture.
    box = page.evaluate(
        "(found) => document.querySelector(found).getBoundingClientRect().toJSON()", f'#sheet [data-space="{name}"]'
    )
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def send_photo(page, content):
    page.set_input_files("#photo-file", {"name": "IMG_0001.HEIC", "mimeType": "image/heic", "buffer": content})


def test_a_guest_designs_a_board_on_a_phone_prints_it_and_plays_on_it(device):
    page, cousin = device(), device()
    start_board(page, "square", "jamaican")
    send_photo(page, photo("HEIF"))
    corner = page.locator('#sheet [data-photo="yard-0"]')
    width = float(corner.get_attribute("width"))
    page.locator("#photo-zoom").fill("2")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert float(corner.get_attribute("width")) == pytest.approx(2 * width, abs=0.1)
    send_photo(page, b"not a picture")
    expect(page.locator("#notice")).to_contain_text("not a JPEG, PNG, WebP or HEIC")
    expect(corner).to_have_count(1)
    assert_accessible(page)

    page.get_by_role("tab", name="Paint").click()
    page.get_by_label("Pink").check()
    page.get_by_label("All alike").check()
    page.touchscreen.tap(*middle_of(page, "track-3"))
    expect(space(page, "track-30")).to_have_attribute("fill", "#f7a8c4")
    page.click("#undo")
    expect(space(page, "track-30")).not_to_have_attribute("fill", "#f7a8c4")
    page.click("#redo")
    assert_accessible(page)

    page.get_by_role("tab", name="Labels").click()
    page.select_option("#label-space", "track-3")
    page.context.set_offline(True)
    page.fill("#label-text", "おばあ")
    expect(page.locator("#saved")).to_have_text("Not saved")
    page.context.set_offline(False)
    expect(page.locator("#saved")).to_have_text("Saved")
    for tab in ("Labels", "Centre", "Board"):
        page.get_by_role("tab", name=tab).click()
        assert_accessible(page)

    page.get_by_role("link", name="Print").click()
    expect(page.locator("#plan")).to_contain_text("6 sheets")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    assert "Our rules: Jamaican Ludi" in subprocess.check_output(["pdftotext", download.value.path(), "-"], text=True)

    page.goto("/boards/")
    assert_accessible(page)
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator("#room")).to_be_visible()
    cousin.goto(page.url)
    expect(cousin.locator('#board [data-space="track-30"]')).to_have_attribute("fill", "#f7a8c4")
    expect(cousin.locator("#board image")).to_have_count(0)
    join_as_guest(cousin, page.url, "Cousin")
    page.click("#start")
    expect(cousin.locator("#board")).to_contain_text("おばあ")
    assert cousin.request.get(cousin.locator("#board image").get_attribute("href")).ok


def test_snakes_and_ladders_are_placed_measured_and_played(device):
    page = device(DESKTOP, color_scheme="dark")
    start_board(page, "snakes")
    page.get_by_role("button", name="The classic board").click()
    page.check("[name=entry][value=any]")
    expect(page.locator("#verdict")).to_contain_text("39.2 rolls")
    page.get_by_role("button", name="Clear them all").click()
    for square in (2, 99, 99, 5):
        page.mouse.click(*middle_of(page, f"square-{square}"))
    expect(page.locator("#verdict")).to_contain_text("ends on square 99")
    assert_accessible(page)
    page.get_by_role("button", name="Remove: Snake 99 to 5").click()
    page.click("#play")
    page.get_by_role("button", name="Open the table").click()
    page.click("#start")
    play([page], until=lambda: seq_on(page) > 4)
    rules = page.request.get(page.url.replace("/t/", "/api/v1/tables/")).json()["rules"]
    assert (rules["jumps"], rules["entry"]) == ([[2, 99]], "any")
