from playwright.sync_api import expect

from juse.web.access.roles import Role
from support.guests import Guest, guest
from tests.web.club.evenings import CLASS, played_match
from tests.web.live.tapping import by_taps, miss_the_centre


def test_an_evening_from_a_class_list_to_the_league(services, address, page):
    def press(name, within=page):
        within.get_by_role("button", name=name, exact=True).click()

    page.goto(f"{address}club")
    press("Begin the evening")
    press("Add players")
    page.get_by_label("Names, one to a line").fill("\n".join([*CLASS[:-1], "<b>Kofi</b>"]))
    press("Add")
    press("Tick everyone")
    expect(page.get_by_text("Who is here: 12")).to_be_visible()
    press("Make the tables")
    press("Seat them")
    tables = page.locator(".seatings > li")
    expect(tables).to_have_count(3)

    winner, seated = (
        tables.first.locator("bdi").first.inner_text(),
        tables.last.locator("bdi").all_inner_texts(),
    )
    press("Enter a result", tables.first)
    page.get_by_role("dialog").get_by_label(winner, exact=True).check()
    press("Save")
    expect(tables.first).to_contain_text(f"Won by {winner}")
    press("Referee it", tables.last)
    page.get_by_label("No camera").check()
    page.locator("#start").click()
    page.wait_for_url("**/tables/1")
    assert [*services.tables.get(1).players] == seated

    page.goto(address)
    expect(page.locator("#round bdi")).to_have_count(12)
    expect(page.locator("#evening-standings tbody th").first).to_have_text(winner)
    page.goto(f"{address}club/league")
    expect(page.locator("tbody th").first).to_have_text(winner)
    expect(page.locator("tbody tr")).to_have_count(4)


def test_the_overlay_needs_no_link_and_has_no_ground(services, address, page):
    miss_the_centre(by_taps(services))
    page.context.clear_cookies()
    page.goto(f"{address}overlay")
    expect(page.locator(".call")).to_contain_text("Juse!")
    for element in ("html", "body"):
        expect(page.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_api_gives_the_club_to_those_who_see_every_table(services, address):
    [game] = played_match(services, ("Ann", "Bimal"))
    laptop, tied = Guest(address), guest(services, Role.VIEWER, table=by_taps(services).id)
    assert [each["id"] for each in laptop.ask("/api/v1/games?player=Ann").json["games"]] == [game]
    assert len(laptop.ask("/api/v1/league?game=totit").json["league"]) == 2
    assert laptop.ask("/api/v1/league?since=2999-01-01").json == {"league": []}
    assert {tied.ask(f"/api/v1/{path}").status for path in ("league", "games", "players")} == {403}
