"""The games, in the order of their keys. A game is the folder `kiosk/games/<id>/`, its texts and a line."""

GAME_IDS = (
    "connect4",
    "mastermind",
    "bowling",
)
