from tests.environment import exhaustive
from tests.web.support import chromium
from tests.web.whole_day import WholeDay


def test_a_short_visit_on_a_phone(make_machine):
    with chromium() as browser:
        WholeDay(browser, make_machine(lang="en"), "en").live(briefly=True)


@exhaustive
def test_the_organisers_whole_day_on_a_phone(make_machine):
    with chromium() as browser:
        WholeDay(browser, make_machine(lang="de"), "de").live()
