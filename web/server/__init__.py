"""The web server: HTTP, WebSockets and TLS for an application that uses ordinary threads."""
