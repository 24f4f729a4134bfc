"""Who may use the reading room: only a browser on this machine that was given its key, and only from its own pages."""

import hmac
from urllib.parse import urlencode

from flask import Flask, redirect, request
from werkzeug import Response

_LOOPBACK = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "form-action 'self'; frame-ancestors 'self'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, key: str, port: int) -> None:
    # Cookies are shared by all the ports of a host, so each room has its own.
    cookie, hosts = f"florilegium-{port}", [f"{name}:{port}" for name in _LOOPBACK]

    def is_key(given: str) -> bool:
        return hmac.compare_digest(given.encode(), key.encode())

    @app.before_request
    def admit() -> Response | None:
        host = request.headers.get("Host")
        is_own = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        if (
            host not in hosts
            or not is_own
            or request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        ):
            return _refusal("The reading room answers only its own pages.")
        if request.method == "GET" and is_key(request.args.get("key", "")):
            rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "key"])
            response = redirect(f"{request.base_url}{rest and '?'}{rest}", 303)
            response.set_cookie(cookie, key, httponly=True, samesite="Strict")
            return response
        return None if is_key(request.cookies.get(cookie, "")) else _refusal("This browser does not have the key.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if request.endpoint != "static":
            response.headers["Cache-Control"] = "no-store"
        return response


def _refusal(cause: str) -> Response:
    advice = "Nothing was saved. Open the address that `florilegium serve` printed."
    return Response(f"{cause} {advice}", 403, mimetype="text/plain")
