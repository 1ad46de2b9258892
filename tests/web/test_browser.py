import pytest

from tests.environment import FULL_CHECKS
from tests.web.support import chromium
from tests.web.whole_day import WholeDay


@pytest.mark.parametrize("language", ["de", "en"] if FULL_CHECKS else ["de"])
def test_the_organisers_whole_day_on_a_phone(make_machine, language):
    with chromium() as browser:
        WholeDay(browser, make_machine(lang=language), language).live()
