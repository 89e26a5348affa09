"""The lobby, the door and the TV."""
