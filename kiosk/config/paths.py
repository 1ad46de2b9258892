"""Where the kiosk's files are."""

from pathlib import Path

import platformdirs

APP_NAME = "projekttag-kiosk"

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the assets inside the package, a checkout beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


def default_settings_file() -> Path:
    return platformdirs.user_config_path(APP_NAME, appauthor=False) / "kiosk.toml"


def default_data_dir() -> Path:
    return platformdirs.user_data_path(APP_NAME, appauthor=False)
