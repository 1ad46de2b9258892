"""The menu for the pupil or teacher who looks after the kiosk."""
