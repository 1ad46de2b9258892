import pytest

from kiosk.config.files import default_settings_file
from kiosk.config.settings import Settings, load_settings
from kiosk.config.texts import Problem, Texts
from kiosk.framework.terminal import Call

GOOD = 'event = "Schöner Tag"\n\n[sound]\nvolume = 40\n'


def load(tmp_path, content):
    file = tmp_path / "kiosk.toml"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(file)


def test_every_setting_has_a_default(tmp_path):
    assert load(tmp_path, "") == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_it_is_read_as_any_editor_saves_it(tmp_path, encoding, line_end):
    settings = load(tmp_path, GOOD.replace("\n", line_end).encode(encoding))
    assert (settings.event, settings.sound.volume) == ("Schöner Tag", 40)


@pytest.mark.requirement("C17")
@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("[sound]\nvolme = 3", "line 2, sound.volme: There is no such setting. Is 'volume' meant?"),
        ("\n[suond]\nvolume = 3", "line 2, suond: There is no such setting. Is 'sound' meant?"),
        ("volume = 3", "belongs under the line [sound]"),
        ('[sound]\nlanguage = "de"', "belongs at the top"),
        ("sound = 3", "This is a section"),
        ('[sound]\nvolume = "loud"', "line 2, sound.volume: The value must be a whole number from 0 to 100"),
        ('[sound]\nvolume = "1.000"', "a whole number"),
        ("[sound]\nVolume = 3\nvolume = 4", "line 2, sound.Volume"),
        ("[sound]\nvolume = 101", "from 0 to 100"),
        ("[play]\nhold_seconds = 9", "must be a number from 1 to 5"),
        ('language = "fr"', 'one of "auto", "de", "en"'),
        ('[play]\nhints = "maybe"', "true or false"),
        ("[display]\nfullscreen = 1", "true or false"),
        ('[display]\nsize = "big"', "1280x720"),
        ('[display]\nsize = "100x100"', "line 2, display.size"),
        ("[helper]\npin = 1238", 'digits from 1 to 7, in "double quotes"'),
        ('[helper]\npin = "1289"', "digits from 1 to 7"),
        ('[hub]\nevent = "a/b"', "letters, digits"),
        ('[matrix]\nsize = "8"', '"32x8"'),
        ("[buttons]\npins = [1, 99]", "each entry a whole number from 0 to 27"),
        ("[buttons]\npins = [17, 27, 22, 23, 24, 25, 17]", "line 2, buttons.pins"),
        ("[lamps]\nenabled = true\npins = [4, 12, 13, 16, 19, 20, 17]", "line 3, lamps.pins"),
        ('[station]\ngames = ["chess"]', "'chess' is unknown"),
        ("\nevent = Projekttag", "line 2: this line is not understood"),
        ("event = „Projekttag“", "curly"),
        ("[sound]\n[sound]", "line 2: this setting or section is there twice"),
        ('event = "a\\u0000b"', "line 1, event"),
        ('hub.ca_file = "C:\\Users\\hub.crt"', 'own here: hub.ca_file = "C:\\Users\\hub.crt"'),
        ('hub.ca_file = "D:\\temp\\new.crt"', 'ca_file = "D:<U+0009>emp<U+000A>ew.crt"'),
        ('\n\ufeffevent = "Fest"', "line 2: this line holds an invisible character: <U+FEFF>event"),
        ('{\\rtf1\\ansi\n\\f0 event = "Fest"}', "rich text"),
        ('[helper]\npin = "1357', 'pin = "**** '),
        ('hub.password = "se\\ncret"', 'password = "**<U+000A>****"'),
        (b"\x81\x8d\x00\x90", "no plain text"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, content, words):
    with pytest.raises(Problem) as raised:
        load(tmp_path, content)
    assert words in str(raised.value)
    assert "kiosk.toml" in Texts("de").say(raised.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            (f'language = "{word}"', 'language = "de"')
            for word in ("DE", " de ", "de-AT", "de_DE.UTF-8", "Deutsch", "german")
        ),
        ('Language = "Türkisch"', 'language = "tr"'),
        ('language = "AUTO"', ""),
        *((f"[Sound]\nVOLUME = {value}", "sound.volume = 55") for value in ('"55"', '"55 %"', "55.0")),
        *((f'play.hints = "{word}"', "play.hints = false") for word in ("no", "False", "Nein", "aus")),
        ('play.hold-seconds = "2,5"', "play.hold_seconds = 2.5"),
        ('display.fullscreen = "Ja"', "display.fullscreen = true"),
        ("helper.pin = 1234", 'helper.pin = "1234"'),
        ("event = 2027", 'event = "2027"'),
        ('station.games = "Connect4, bowling"', 'station.games = ["connect4", "bowling"]'),
        ('buttons.pins = ["17", 27, 22, 23, 24, 25, 6]', "buttons.pins = [17, 27, 22, 23, 24, 25, 6]"),
        (
            '[matrix]\ntype = "WS2812"\nsize = "16 X 16"\nrotate = "90"',
            '[matrix]\ntype = "ws2812"\nsize = "16x16"\nrotate = 90',
        ),
    ],
)
def test_settings_are_taken_as_people_type_them(tmp_path, typed, meant):
    assert load(tmp_path, typed) == load(tmp_path, meant)


def test_a_password_stays_as_it_is_typed(tmp_path):
    assert load(tmp_path, 'hub.password = " Ja "').hub.password == " Ja "


def test_a_pasted_no_break_space_is_a_space(tmp_path):
    assert load(tmp_path, "[sound]\nvolume\u00a0= 40").sound.volume == 40


def test_a_broken_file_is_explained_in_the_language_that_it_names(tmp_path, kiosk):
    (tmp_path / "kiosk.toml").write_text('language = "de"\n[sound\n')
    assert "Zeile 2" in kiosk("check", "--config", tmp_path / "kiosk.toml").stderr


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Problem, match=r"nowhere\.toml cannot be read"):
        load_settings(tmp_path / "nowhere.toml")


@pytest.mark.parametrize("name", ["kiosk.toml.txt", "kiosk.txt", "kiosk.toml.toml"])
def test_a_file_that_an_editor_has_misnamed_is_not_passed_over(name):
    file = default_settings_file()
    file.parent.mkdir(parents=True)
    file.with_name(name).write_text(GOOD, encoding="utf-8")
    with pytest.raises(Problem, match=name):
        Call().settings  # noqa: B018
