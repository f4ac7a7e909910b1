"""The web server: HTTP, WebSockets and TLS on one event loop, with handlers in threads."""
