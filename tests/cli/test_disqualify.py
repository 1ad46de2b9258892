import json

from kiosk.records.records import Records
from tests.documents.day import bowled, player


def test_a_player_is_disqualified_by_name_and_let_back_in(kiosk, tmp_path):
    def run(*words):
        return kiosk(*words, "--data-dir", tmp_path, "--lang", "en")

    def board():
        return [row["name"] for row in json.loads(run("scores", "--game", "bowling", "--json").stdout)]

    with Records(tmp_path) as records:
        records.add(*(bowled(player(records, "Ben", tag=tag), 50) for tag in ("5a", "7c")))
    for name, words in (("Ben", "Ben 7c"), ("Nobody", "Nobody here")):
        refused = run("players", "disqualify", name)
        assert refused.returncode == 2 and words in refused.stderr
    assert run("players", "disqualify", "ben", "5a").returncode == 0
    assert board() == ["Ben 7c"]
    assert run("players", "disqualify", "Ben", "--undo").returncode == 0
    assert board() == ["Ben 5a", "Ben 7c"]
