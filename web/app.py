"""The Flask app: the panel's page, the guards on every request, and errors as JSON."""

from collections.abc import Sequence
from urllib.parse import quote

from flask import Flask, Response, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from web import guard, loading
from web.api import api_routes
from web.broadcast import Broadcast
from web.owner import owners_routes
from web.remote import Denied, OwnersRemote, Remote


def create_app(
    table: Remote,
    owner: OwnersRemote,
    broadcast: Broadcast,
    sound_orders: Broadcast,
    allowed_hosts: Sequence[str],
) -> Flask:
    app = Flask(__name__, static_folder=None)
    assets = loading.assets_with(table.messages())
    app.register_blueprint(loading.file_routes(assets))
    app.register_blueprint(api_routes(table, broadcast, sound_orders, assets), url_prefix="/api")
    app.register_blueprint(owners_routes(table, owner), url_prefix="/api")
    app.extensions["broadcast"] = broadcast
    _add_guards(app, table, allowed_hosts)

    @app.get("/")
    @app.get("/tv")
    def panel() -> Response:
        if "key" not in request.args:
            state = broadcast.latest if table.is_key(guard.shown_key()) else b""
            return loading.page(assets.refreshed(), state)
        if not table.is_key(request.args["key"]):
            return Response(status=303, headers={"Location": request.path})
        # After the #, the key goes along when a scanner app hands the page to a real browser.
        onward = f"{request.path}#key={quote(table.key(), safe='')}"
        return guard.give_key(Response(status=303, headers={"Location": onward}), table.key())

    @app.post("/join")
    def join() -> Response:
        table.knock(
            guard.ticket(),
            is_tv="tv" in request.args,
            was_signed_out=bool(guard.shown_key()),
            insists="insist" in request.args,
        )
        return guard.give_key(Response(status=204), table.key())

    return app


def _add_guards(app: Flask, table: Remote, allowed_hosts: Sequence[str]) -> None:
    def body_limit() -> int:
        """The server asks this before it stores a body. Without the key, none is taken."""
        if not table.is_key(guard.shown_key()):
            return 0
        view = app.view_functions.get(request.endpoint or "")
        return getattr(view, "largest_body", table.largest_command)

    app.extensions["body_limit"] = body_limit

    @app.before_request
    def check() -> None:
        request.max_content_length = body_limit()
        guard.check_site(allowed_hosts)
        if request.path.startswith("/api/") and not table.is_key(guard.shown_key()):
            raise Denied(401, "refused.no_key")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(guard.HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    @app.errorhandler(Denied)
    def denied(denial: Denied) -> tuple[Response, int]:
        if denial.key == "refused.other_host" and "text/html" in request.headers.get("Accept", ""):
            address = table.invitation()["address"]
            return Response(render_template("elsewhere.html", address=address)), denial.status
        answer = jsonify(error=table.explain(denial), key=denial.key, fields=denial.fields)
        if denial.status == 401:
            answer.headers["WWW-Authenticate"] = "Bearer"
        return answer, denial.status

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[Response, int]:
        status = error.code or 500
        too_large = "refused.large_file" if request.blueprint == "owner" else "refused.too_large"
        if key := {413: too_large, 500: "refused.bug"}.get(status):
            return denied(Denied(status, key))
        return jsonify(error=error.description), status
