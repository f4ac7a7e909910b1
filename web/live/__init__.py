"""Tables at which games are being played: their settings, matches and views."""
