"""The `/api` routes. The app has checked the key before any of them runs."""

import io
import time
from collections.abc import Callable
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile

from flask import Blueprint, Response, jsonify, request
from werkzeug.wsgi import wrap_file

from web import guard
from web.assets import Assets
from web.broadcast import Broadcast
from web.loading import accepts_gzip
from web.remote import Denied, Remote

COMMANDS_PER_SECOND = 500
COMMAND_BURST = 5000
EXPORT_IN_MEMORY = 2 * 1024 * 1024  # so that a family's history can leave a full disk


def api_routes(
    table: Remote, broadcast: Broadcast, sound_orders: Broadcast, assets: Assets
) -> Blueprint:
    api = Blueprint("api", __name__)
    _add_watching(api, table, broadcast, assets)
    _add_play(api, table)
    _add_screen_sound(api, table, sound_orders)
    _add_housekeeping(api, table)
    return api


def follow(
    broadcast: Broadcast,
    is_welcome: Callable[[], bool],
    *,
    patches: bool = False,
    gzip: bool = False,
) -> Response:
    """Answers with the headers alone. The server's loop sends the events, with no thread."""
    if request.method == "GET":
        request.environ["web.follow"](broadcast.open(is_welcome, patches=patches, gzip=gzip))
    headers = {"Content-Encoding": "gzip"} if gzip else {}
    return Response(iter(()), mimetype="text/event-stream", headers=headers)


def _add_watching(api: Blueprint, table: Remote, broadcast: Broadcast, assets: Assets) -> None:
    @api.get("/state")
    def state() -> Response:
        return Response(broadcast.latest, mimetype="application/json")

    @api.get("/events")
    def events() -> Response:
        key = guard.shown_key()
        return follow(broadcast, lambda: table.is_key(key), gzip=accepts_gzip())

    @api.get("/changes")
    def changes() -> Response:
        key, fingerprint = guard.shown_key(), assets.current().fingerprint
        gzip = accepts_gzip() and "plain" not in request.args
        answer = follow(broadcast, lambda: table.is_key(key), patches=True, gzip=gzip)
        answer.headers["Panel-Edition"] = fingerprint
        return answer


def _add_play(api: Blueprint, table: Remote) -> None:
    rate = guard.RateLimit(per_second=COMMANDS_PER_SECOND, burst=COMMAND_BURST)

    @api.post("/commands")
    def commands() -> Response:
        arrived_s = time.monotonic()
        rate.take(arrived_s)
        return jsonify(table.command(request.get_data(), arrived_s))

    @api.post("/clock")
    def clock() -> Response:
        return jsonify(table.ping(request.get_data()))

    @api.post("/mock")
    def mock() -> Response:
        table.press_mock(request.get_data())
        return Response(status=204)


def _add_screen_sound(api: Blueprint, table: Remote, sound_orders: Broadcast) -> None:
    @api.get("/sound-orders")
    def orders() -> Response:
        key, phone = guard.shown_key(), request.args.get("phone", "")
        if not table.is_speaker(phone):
            raise Denied(409, "refused.not_the_speaker")
        return follow(sound_orders, lambda: table.is_key(key) and table.is_speaker(phone))

    @api.get("/sounds")
    def sounds() -> Response:
        return jsonify(table.sounds())

    @api.get("/sounds/<name>/<file>/<int:first>/<int:count>")
    def samples(name: str, file: str, first: int, count: int) -> Response:
        kept = {"Cache-Control": "private, max-age=31536000"}  # a file is named by its content
        pcm = table.samples(name, file, first, count)
        return Response(pcm, mimetype="application/octet-stream", headers=kept)


def _add_housekeeping(api: Blueprint, table: Remote) -> None:
    @api.get("/people")
    def people() -> Response:
        return jsonify(table.people())

    @api.get("/games")
    def games() -> Response:
        return jsonify(table.games())

    @api.get("/aside")
    def aside() -> Response:
        return Response(table.aside(), mimetype="application/json")

    @api.get("/history")
    def history() -> Response:
        return Response(table.history(), mimetype="application/json")

    @api.get("/history.<any(csv, json):form>")
    def export(form: str) -> Response:
        mimetype = "text/csv" if form == "csv" else "application/json"
        with ExitStack() as on_failure:
            file = on_failure.enter_context(SpooledTemporaryFile(EXPORT_IN_MEMORY))
            table.export_history(form, file)
            on_failure.pop_all()
        headers = {
            "Content-Disposition": f"attachment; filename=table-companion-history.{form}",
            "Content-Length": str(file.tell()),
        }
        file.seek(0)
        body = wrap_file(request.environ, file)
        return Response(body, mimetype=mimetype, headers=headers, direct_passthrough=True)

    @api.get("/invite")
    def invite() -> Response:
        return jsonify(table.invitation())

    @api.get("/invite.svg")
    def invite_code() -> Response:
        import segno

        picture = io.BytesIO()
        invitation, wanted = table.invitation(), request.args.get("of")
        other = invitation[wanted] if wanted in ("named_url", "wifi") else None
        code = segno.make_qr(other or invitation["url"])
        code.save(picture, kind="svg", light="#fff", omitsize=True)
        return Response(picture.getvalue(), mimetype="image/svg+xml")

    @api.post("/key")
    def replace_key() -> Response:
        table.replace_key(guard.ticket())
        return guard.give_key(jsonify(table.invitation()), table.key())
