"""A Mastermind scene heard no press until its `deaf_until`."""

from kiosk.games.mastermind.code_scene import CodeScene

CodeScene.deaf_until = 0.0  # type: ignore[attr-defined]
CodeScene.listening = property(lambda scene: scene.now >= scene.deaf_until)  # type: ignore[assignment,method-assign]
