"""The product without its page: events in, a view and effects out. It starts in app.py."""
