"""The phone panel: a Flask app and its static files."""
