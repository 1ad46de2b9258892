"""What an organiser can do, each thing once and with no user interface."""
