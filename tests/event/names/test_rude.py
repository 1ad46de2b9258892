import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.event.names.rude import is_rude
from kiosk.event.names.search import first_names
from tests.environment import exhaustive

PLAIN = [
    "Arschloch",
    "Du Opfer",
    "Hurensohn",
    "fuck",
    "Orospu",
    "Kurwa",
    "Scheiße",
    "Hitler",
    "Adolf",
    "Nazi",
]
SPACED = ["F u c k", "A.r.s.c.h", "Hit ler", "Na-zi", "N a z i M", "a s s", "BigAss", "f*ck", "Pe\u200bnis"]
DIGITS = ["4rsch", "H1t1er", "5ch3i55e", "a$$", "N4z1", "P0rn0", "ass99", "b!tch"]
REPEATS = ["Fuuuuck", "Naziiii", "Aaarrrsch", "asssss"]
LOOK_ALIKES = ["Нitlеr", "ｆｕｃｋ", "Fück", "phuck", "Hltler", "𝐧𝐚𝐳𝐢", "сука", "сосk"]
CODES = ["Tom88", "Max 18", "14 88", "8-8", "SS", "H H", "卐", "Sieg Heil"]
COMPOUNDS = ["Kackwurst", "Pisskopf", "Dummbatz", "Kaltak", "Mike Hunt", "Ben Dover"]
UMLAUTS = ["Möse", "Nuttööö", "Mose Möse", "Fücker", "Hurän"]
BESIDE_A_NAME = ["Lena stinkt", "Hassan Arsch", "Nazim Nazi", "Nazifan", "LenaistdoofxD Fotze"]


@pytest.mark.parametrize(
    "text", PLAIN + SPACED + DIGITS + REPEATS + LOOK_ALIKES + CODES + COMPOUNDS + UMLAUTS + BESIDE_A_NAME
)
def test_refuses(text):
    assert is_rude(text)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Hassan",
            "Gülnaziye",
            "Nazlı",
            "Benazir",
            "Ignazio",
            "Ishita",
            "Fikret",
            "Ufuk",
            "Assunta",
            "Titus",
        ),
        *(
            "Lars-Christian",
            "Ana Lena",
            "Annalena",
            "Cassandra",
            "Nigar",
            "Heli",
            "Benedick",
            "Олена",
            "محمد",
        ),
        *("Assil", "Phát", "Georgieva", "Georgievski", "Malak-Ahmed", "Anna Li", "Mose", "Assil Nur"),
        *("Lena 2018", "Tom 5b", "Herr Weiß", "Frau Hancock", ""),
    ],
)
def test_lets_in(name):
    assert not is_rude(name)


@pytest.mark.parametrize(
    "text", ["Huansohn", "Fikker", "Asch loch", "Pupskopf", "хуй", "Гитлер", "كس امك", "كلب"]
)
def test_refuses_the_playgrounds_spellings_and_other_scripts(text):
    assert is_rude(text)


@pytest.mark.parametrize(
    "name", ["Hui Min", "Jia Hui", "Harshit", "Shital", "زبيدة", "كسرى", "Назар", "Durakovic"]
)
def test_lets_in_names_that_resemble_them(name):
    assert not is_rude(name)


@pytest.mark.parametrize("name", ["Nazlısu", "Nazligül", "Nazımcan", "Nazifenur", "Ufukkerem", "Durak Ali"])
def test_lets_in_turkish_double_names(name):
    assert not is_rude(name)


@pytest.mark.parametrize(
    "text", ["Du Lusche", "Hässliche", "Halt die Klappe", "Geh sterben", "Tom stinks", "Jerk", "Bonehead"]
)
def test_refuses_plain_insults(text):
    assert is_rude(text)


def test_lets_every_listed_name_in():
    assert [name for name in first_names() if is_rude(name)] == []


@given(st.lists(st.sampled_from(["", " ", ".", "-", "_ "]), min_size=5, max_size=5), st.integers(1, 3))
def test_gaps_and_repeats_hide_nothing(gaps, repeats):
    assert is_rude("".join(letter * repeats + gap for letter, gap in zip("arsch", gaps, strict=True)))


@exhaustive
@given(st.text(max_size=16))
def test_no_company_hides_a_rude_word(text):
    assert is_rude(f"{text} Arschloch")
