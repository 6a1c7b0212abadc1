"""The daemon, with a route that takes a large body and a second stream."""

from flask import request

import web.app
import web.server
from companion.cli.main import main
from web import guard
from web.api import follow
from web.broadcast import Broadcast

LARGEST_UPLOAD = 4_000_000


def add_routes(app):
    private = Broadcast()

    @app.post("/api/test/upload")
    @guard.takes(LARGEST_UPLOAD)
    def upload():
        return {"bytes": len(request.get_data())}

    @app.get("/api/test/large")
    def large():
        return (b"x" * 10_000 for _ in range(50))

    @app.get("/api/test/private")
    def listen():
        return follow(private, lambda: True)

    @app.post("/api/test/private")
    def say():
        private.publish(request.get_data())
        return {}

    return app


if __name__ == "__main__":
    web.server.VANISHED_PHONE_MS = 0  # or dropping the stuck clients would hide their harm
    create_app = web.app.create_app
    web.app.create_app = lambda *args, **options: add_routes(create_app(*args, **options))
    main()
