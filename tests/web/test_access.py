"""Pupils are on the same network, and curious."""

import re

import pytest

from kiosk.actions import ACTIONS
from kiosk.web.access import MOST_WRONG_TRIES, SESSION_SECONDS
from tests.acting import do
from tests.documents import day
from tests.environment import exhaustive
from tests.web.support import Phone, words_in

OTHER_DEVICE = {"REMOTE_ADDR": "127.0.0.2"}


def every_route(app, **values):
    """Each method and path, with `values` for the parts that vary."""
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<(?:.*:)?(\w+?)>", lambda part: values.get(part[1], "name"), rule.rule)
        paths = [f"/do/{name}" for name in ACTIONS] if rule.rule.startswith("/do/") else [path]
        yield from ((rule.endpoint, method, path) for path in paths for method in sorted(rule.methods))


def test_without_a_session_every_route_refuses_and_reveals_nothing(app, site, machine):
    do(machine.records, "choose", name="Lindenfest")
    ada = day.player(machine.records, "Adalberta", approved=False)
    routes = [*every_route(app, player_id=ada, event_id="first"), ("", "GET", "/nowhere"), ("", "PUT", "/")]
    assert len(routes) > 100
    for number, (_, method, path) in enumerate(routes):
        device = {"REMOTE_ADDR": f"127.0.1.{number}"}
        answer = app.test_client().open(path, method=method, data={"on": "true"}, environ_base=device)
        assert answer.status_code in (401, 403), (method, path)
        assert not re.search(
            f"Adalberta|Lindenfest|{site.access.board_key}", answer.text + str(answer.headers)
        )


def test_the_live_boards_link_opens_only_the_board_and_changes_nothing(app, site):
    routes = list(every_route(app, board_key=site.access.board_key))
    assert {method for endpoint, method, _ in routes if endpoint.startswith("live.")} == {
        "GET",
        "HEAD",
        "OPTIONS",
    }
    stranger, board = app.test_client(), f"/live/{site.access.board_key}"
    assert stranger.get(board).status_code == stranger.get(f"{board}/").status_code == 200
    assert "csrf" not in stranger.get(board).text
    for path in ("/", f"{board}/static/../../../", f"{board}/static/..%2Fguard.py"):
        assert stranger.get(path).status_code == 401
    assert stranger.post(f"{board}/").status_code == 401


def test_no_change_is_made_without_the_sessions_own_token(app, site, phone, machine):
    ada, stolen = day.player(machine.records, "Ada", approved=False), Phone(app, site).csrf
    routes = every_route(app, player_id=ada, event_id="first")
    posts = [path for endpoint, method, path in routes if method == "POST" and endpoint != "guard.enter"]
    assert len(posts) > 30
    for path in posts:
        for token in ({}, {"csrf": stolen}, {"csrf": "ä"}):
            assert phone.client.post(path, data={"on": "true", **token}).status_code == 403, path


def test_no_page_that_is_only_fetched_changes_the_records(app, site, phone, machine):
    ada = day.player(machine.records, "Ada", approved=False)
    before = machine.records.revision
    for _, method, path in every_route(app, player_id=ada, event_id="first", board_key=site.access.board_key):
        if method == "GET":
            assert phone.client.get(f"{path}?on=true&podium=connect4").status_code < 500, path
    machine.wait(2)
    assert machine.records.revision == before


@exhaustive
def test_an_empty_or_odd_form_is_refused_and_never_a_fault(app, phone, machine):
    ada = day.player(machine.records, "Ada")
    templates = "".join(
        app.jinja_loader.get_source(app.jinja_env, name)[0] for name in app.jinja_env.list_templates()
    )
    fields = {*re.findall(r'"([a-z_]+)"', templates), "connect4.prizes"} - {"csrf"}
    for endpoint, method, path in every_route(app, player_id=ada, event_id="first"):
        if method == "POST" and endpoint != "guard.leave":
            for form in ({}, *(dict.fromkeys(fields, value) for value in ("", "-1", "\x00\u202e" * 200))):
                assert phone.post(path, **form).status_code < 500, path


def test_a_link_works_once_and_no_preview_uses_it_up(app, site):
    link, first, second = f"/enter/{site.folder.issue_ticket()}", app.test_client(), app.test_client()
    for preview in (second.head(link), second.get(link)):
        assert preview.status_code == 200 and "Set-Cookie" not in preview.headers
    assert '<form method="post">' in first.get(link).text
    cookie = first.post(link).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert second.get(link).status_code == second.post(link).status_code == 403
    assert (first.get("/").status_code, second.get("/").status_code) == (200, 401)


@pytest.mark.parametrize(("seconds", "status"), [(119, 303), (121, 403)])
def test_a_link_works_for_two_minutes(app, site, machine, seconds, status):
    ticket = site.folder.issue_ticket()
    site.tick()
    machine.wait(seconds)
    assert app.test_client().post(f"/enter/{ticket}").status_code == status


def test_a_session_runs_out(phone, machine):
    machine.ctx.clock.now += SESSION_SECONDS - 1
    assert phone.client.get("/").status_code == 200
    machine.ctx.clock.now += 2
    assert phone.client.get("/").status_code == 401


def test_signing_out_ends_the_session_on_the_server(phone):
    cookie = phone.client.get_cookie("kiosk_session").value
    assert phone.post("/leave").status_code == 401
    phone.client.set_cookie("kiosk_session", cookie)
    assert phone.client.get("/").status_code == 401


def test_whoever_guesses_has_to_wait_and_nobody_else(app, site, machine, phone):
    pupil, board = app.test_client(), f"/live/{site.access.board_key}/"
    tries = [
        pupil.get(f"/{('enter', 'live')[n % 2]}/guess{n}").status_code for n in range(MOST_WRONG_TRIES + 2)
    ]
    assert tries == [403] * MOST_WRONG_TRIES + [429] * 2
    assert "wait a minute" in words_in(pupil.get(board))
    with phone.client.get(f"{board}static/style.css") as style:  # From the pupil's address.
        assert style.status_code == 200
    assert app.test_client().get(board, environ_base=OTHER_DEVICE).status_code == 200
    machine.wait(61)
    assert pupil.get(board).status_code == 200


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("127.0.0.1:8080", 200),
        ("LOCALHOST", 200),
        ("other.test", 403),
        ("localhost.other.test", 403),
        ("[", 403),
    ],
)
def test_the_host_header_is_checked(app, site, host, status):
    answer = app.test_client().get(f"/live/{site.access.board_key}/", environ_overrides={"HTTP_HOST": host})
    assert answer.status_code == status


@pytest.mark.parametrize("back", ["//other.test/", "/\\other.test", "http://other.test/", "/\r\nX: y"])
def test_a_form_never_leads_to_another_site(phone, back):
    assert phone.client.post("/language", data={"csrf": phone.csrf, "back": back}).location == "/"


def test_every_answer_forbids_foreign_content_and_is_not_kept(app, phone):
    for answer in (phone.client.get("/"), phone.client.get("/nowhere"), app.test_client().get("/")):
        policy = answer.headers["Content-Security-Policy"]
        assert (
            "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        assert answer.headers["Cache-Control"] == "no-store"


def test_a_new_link_for_the_live_board_ends_the_old_one(app, site, phone):
    old = site.access.board_key
    phone.does("/live-board")
    assert app.test_client().get(f"/live/{old}/").status_code == 403
    assert site.folder.board_key.read() == site.access.board_key


def test_names_stay_text_on_every_page(app, site, phone, machine):
    records, mark = machine.records, "<i x=\"'>{{7*7}}"
    do(records, "choose", name=mark, contact=mark, hall_of_fame_names=True)
    ids = [day.player(records, f"{mark}{n}", school_class=mark, approved=n > 0) for n in range(3)]
    records.add(*(day.duel(ids[1], ids[2]) for _ in range(8)))
    phone.does("/do/draw", players=ids)
    seen = 0
    for _, method, path in every_route(
        app, player_id=ids[1], event_id="first", board_key=site.access.board_key
    ):
        if method == "GET":
            answer = phone.client.get(path, query_string={"q": mark, "podium": "connect4", "seed": ids})
            assert "<i x" not in answer.text, path
            seen += mark in words_in(answer)
    assert seen > 15
