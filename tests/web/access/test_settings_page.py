import shutil
from types import SimpleNamespace

import cv2
import numpy as np
from playwright.sync_api import expect

from juse.web.access import lan
from juse.web.access.roles import Role
from juse.web.live.settings import TableSettings
from support.guests import link_for


def test_a_phone_joins_by_the_code_on_the_screen_until_it_is_revoked(
    services, address, page, chromium, monkeypatch
):
    monkeypatch.setattr(lan, "network_addresses", lambda: ["127.0.0.1"])
    page.goto(f"{address}settings")
    expect(page.get_by_text("LAN access is off")).to_be_visible()
    page.get_by_role("button", name="Invite viewers").click()
    expect(page.get_by_text("It will warn that the connection is not private")).to_be_visible()
    code = page.get_by_alt_text("The link as a QR code")
    code.evaluate("image => image.decode()")
    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    url = cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]
    assert url == page.get_by_role("dialog").locator("code").inner_text()

    with chromium.new_context(ignore_https_errors=True) as context:
        phone = context.new_page()
        phone.goto(url)
        expect(phone.get_by_role("link", name="Learn", exact=True)).to_be_visible()
        assert "join" not in phone.url
        expect(page.get_by_text("A device has opened this link")).to_be_visible()
        page.get_by_role("button", name="Done").click()
        page.get_by_role("button", name="Revoke").click()
        expect(page.get_by_text("That link no longer works")).to_be_visible()
        phone.reload()
        expect(phone.get_by_text("You need a join link")).to_be_visible()


def test_a_player_named_script_is_only_a_name(services, address, page):
    name = "<script>alert(1)</script>"
    table = services.tables.open(TableSettings(names=(name, "Bimal"), title="<img src=x>"))
    link_for(services, Role.PLAYER, table.id, name)
    page.goto(f"{address}settings")
    expect(page.locator("#links bdi")).to_have_text(f"{name}, playing at <img src=x>")


def test_the_cap_is_set_and_a_full_disk_is_shown(services, address, page, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    page.goto(f"{address}settings")
    expect(page.get_by_text("No video is being recorded")).to_be_visible()
    expect(page.get_by_label("Keep at most")).to_have_value("12")
    page.get_by_label("Keep at most").fill("30")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Games take 0 of their 30 GB")).to_be_visible()
    assert services.footage.status().cap_bytes == 30_000_000_000
