"""Programs that were written against the released documents."""

import io

from openpyxl import load_workbook

from kiosk.config.texts import Texts
from kiosk.documents.awards import for_winners, top_rows
from kiosk.documents.csv_file import to_csv
from kiosk.documents.tables import tables
from kiosk.documents.workbook import to_xlsx
from kiosk.records.records import Records
from tests.documents.day import BOWLING, GAMES, bowled, player


def test_tables_are_lists_files_are_bytes_and_an_award_unpacks(tmp_path):
    with Records.open(tmp_path, threaded=False) as records:
        records.add(bowled(ada := player(records, "Ada"), 50))
        rows, t = tables(records, GAMES, Texts("en")), Texts("en")
        assert rows[0].rows[0][3] == top_rows(records, BOWLING, 3)[0].name == "Ada"
        assert b"Ada" in to_csv(rows, t)
        assert load_workbook(io.BytesIO(to_xlsx(rows, [], t)))["Rankings"]["D2"].value == "Ada"
        assert [tuple(award) for award in for_winners(records, GAMES)] == [(ada, BOWLING, 1, 50)]
