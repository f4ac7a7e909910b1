"""Who may see and do what: roles, join links, and the checks on every request and socket event."""
