from datetime import timedelta
from itertools import combinations

import pytest

from kiosk.config.settings import Helper, Hub, PlaySettings, Settings, StationSettings
from kiosk.config.texts import LANGUAGES, Texts
from kiosk.documents import sheets
from kiosk.documents.awards import for_everyone
from kiosk.documents.certificates import certificates
from kiosk.documents.ink import contrast, for_panel, for_text
from kiosk.documents.paper import PAGE
from kiosk.documents.sheets import parents_letter, privacy_notice
from kiosk.documents.summary import summary
from kiosk.documents.tables import games_per_hour
from kiosk.event.options import Options
from kiosk.records.model import Option, Void
from kiosk.ui.canvas import Text
from kiosk.ui.theme import CARD_LIT
from tests.documents.day import GAMES, MORNING, NAMES, bowled, fill_day, hold_final, player, words_of

ENGLISH = Texts("en")
LONGEST_EVENT = "Großer Projekttag 2027 am Geschwister-Scholl-Gymnasium in Königswinter-Oberpleis"
SAFE = PAGE.inset(50)  # A centimetre from the edge.


def played_at(*times):
    return [bowled("someone", 50, at=time) for time in times]


def after(hours):
    return MORNING + timedelta(hours=hours)


def counts(stretches):
    return [[count for _, count in stretch] for stretch in stretches]


def overlap(one, other):
    return min(one.right, other.right) - max(one.x, other.x) > 1 and (
        min(one.bottom, other.bottom) - max(one.y, other.y) > 1
    )


def assert_well_set(paper):
    for page in paper.pages:
        texts = [item for item in page.items if isinstance(item, Text)]
        for text in texts:
            assert not paper.fit(text).shortened, text
            assert overlap(text.box, SAFE) and text.box.bottom <= SAFE.bottom, text
            assert contrast(for_text(text.color), for_panel(CARD_LIT)) >= 4.5, text
        sentences = [text for text in texts if len(text.text) > 3]
        assert not [(a.text, b.text) for a, b in combinations(sentences, 2) if overlap(a.box, b.box)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_sheet_is_one_page_on_which_nothing_is_cut_or_overlaps(records, language):
    t, settings = Texts(language), Settings(event=LONGEST_EVENT, hub=Hub(host="hub"))
    hold_final(records, *fill_day(records, [name[:30] for name in NAMES])[:4])
    for paper in (
        *(sheets.poster(GAMES[:count], settings, t, records) for count in range(1, len(GAMES) + 1)),
        sheets.helper_sheet(settings, t),
        privacy_notice(settings, Options(), t, class_list=True),
        parents_letter(settings, Options(), t, class_list=True),
        summary(records, GAMES, settings, t),
        summary(records, (*GAMES, GAMES[2]), settings, t),  # A fourth game makes the cards narrow.
    ):
        assert len(paper.pages) == 1
        assert_well_set(paper)
    assert_well_set(certificates(for_everyone(records, GAMES), records, settings, t))


@pytest.mark.parametrize("language", ["de", "ar"])
def test_the_longest_that_the_forms_take_is_printed_whole_and_legibly(records, language):
    fields = ("responsible", "contact", "legal_basis", "place", "final_at", "prizes")
    typed = {name: f"{name} {LONGEST_EVENT * 3}"[:177] + " datenschutz@schule.de." for name in fields}
    settings, t = Settings(event=LONGEST_EVENT), Texts(language)
    records.add(*(Option(name=name, value=value) for name, value in typed.items()))
    letter = parents_letter(settings, Options(**typed), t, class_list=True)
    printed = {}
    for paper in (sheets.poster(GAMES, settings, t, records=records), letter):
        printed |= {item.text: paper.fit(item) for item in paper.pages[0].items if isinstance(item, Text)}
    for text in (LONGEST_EVENT, *typed.values()):
        assert "".join(printed[text].lines).replace(" ", "") == text.replace(" ", "")
        assert printed[text].size > 10  # Two millimetres.


def test_the_poster_explains_the_games_that_the_station_offers(records):
    settings = Settings(station=StationSettings(games=("bowling",)))
    (page,) = sheets.poster(GAMES, settings, ENGLISH, records).pages
    assert all(step in words_of(page) for step in ENGLISH.lines("bowling.how_to"))
    assert "Mastermind" not in words_of(page)


def test_no_sheet_gives_away_a_secret():
    settings = Settings(helper=Helper(pin="6543"), hub=Hub(host="hub", password="sesame"))
    helper = words_of(sheets.helper_sheet(settings, ENGLISH).pages[0])
    notice = words_of(privacy_notice(settings, Options(), ENGLISH, class_list=True).pages[0])
    assert "PIN" in helper
    assert "6543" not in helper + notice
    assert "sesame" not in helper + notice


@pytest.mark.parametrize(
    ("settings", "facts", "said", "unsaid"),
    [
        (Settings(), {}, "approved it", "word filter"),
        (Settings(play=PlaySettings(names="filter")), {}, "word filter", "approved it"),
        (
            Settings(play=PlaySettings(names="nicknames")),
            {},
            "Other names cannot be entered",
            "player's choice",
        ),
        (Settings(), {}, "kept on the machine at the stall", "class list"),
        (Settings(), {"class_list": True}, "first name and the class", "all stations"),
        (Settings(hub=Hub(host="hub")), {}, "is encrypted", "does not encrypt"),
        (Settings(hub=Hub(host="hub", allow_unencrypted=True)), {}, "does not encrypt", "is encrypted"),
        (Settings(hub=Hub(host="hub", tls=True)), {}, "is encrypted", "does not encrypt"),
    ],
)
def test_the_privacy_notice_follows_the_settings(settings, facts, said, unsaid):
    (page,) = privacy_notice(settings, Options(), ENGLISH, **{"class_list": False} | facts).pages
    assert said in words_of(page)
    assert unsaid not in words_of(page)


def test_the_summary_counts_what_stands_and_names_nobody_as_the_last(records):
    ids = [player(records, name) for name in ("Ada", "Ben", "Cem", "Dua", "Eva")]
    games = [bowled(one, 80 - n, at=after(n // 3)) for n, one in enumerate(ids)]
    records.add(*games, Void(result=games[0].id))
    words = words_of(summary(records, GAMES, Settings(), ENGLISH).pages[0])
    assert "4 games 4 names and nicknames 2 games in the busiest hour" in words
    assert "2 9:00 2 10:00" in words
    assert words.endswith("1 Ben 79 points 2 Cem 78 points 3 Dua 77 points")


def test_the_summary_names_the_finalists_and_the_best_class(records):
    ids = [player(records, name, school_class=name[-2:]) for name in ("Ada 5a", "Ben 5a", "Cem 6b", "Dua 6b")]
    hold_final(records, *ids)
    records.add(bowled(ids[2], 50))
    words = " ".join(words_of(summary(records, GAMES, Settings(), ENGLISH).pages[0]).split())
    assert "Final No. 1: Ada 5a · No. 2: Ben 5a · No. 3" in words
    assert f"{ENGLISH('showcase.boards.classes.title')} No. 1: 6b Connect Four" in words


def test_the_summary_owns_up_to_shared_places_and_games_that_it_has_no_room_for(records):
    records.add(*(bowled(player(records, f"Player {n}"), 50, at=after(9000 * n)) for n in range(40)))
    paper = summary(records, GAMES, Settings(), ENGLISH)
    assert "and 36 more in place 1" in words_of(paper.pages[0])
    assert "10 games are not in the chart" in words_of(paper.pages[0])
    assert_well_set(paper)


def test_a_lunch_break_is_an_empty_hour():
    assert counts(games_per_hour(played_at(after(0), after(0.99), after(2)))) == [[2, 0, 1]]


def test_a_clock_that_jumps_by_years_begins_another_stretch():
    times = ("1970-01-01T00:10:00", "1970-01-01T01:10:00", after(0), after(0), "9999-12-31T23:59:59")
    assert counts(games_per_hour(played_at(*times))) == [[1, 1], [2], [1]]


def test_labels_that_are_no_times_are_left_out_and_a_zone_is_ignored():
    times = ("", "noon", "0001-01-01T00:00:00", "2027-06-18T09:30:00+02:00", after(0))
    assert games_per_hour(played_at(*times)) == [[(MORNING, 2)]]


def test_empty_hours_count_towards_the_limit_and_the_busiest_stay():
    times = [after(2 * n) for n in range(20)] + [after(500)] * 3
    found = counts(games_per_hour(played_at(*times), most=8))
    assert found == [[1, 0, 1, 0, 1, 0, 1], [3]]
