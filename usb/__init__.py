"""Makes a folder from which Juse installs with no network. It is no part of the installed Juse."""
