"""The page's files and its one WebSocket, served from a thread of this process."""

import asyncio
import socket
import ssl
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from logging import CRITICAL, Logger
from pathlib import Path

from pydantic_core import to_json
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from car1_app.event_loops import on_loop
from car1_app.page.access import PROTECTIVE_HEADERS, AccessCheck
from car1_app.page.open_pages import OpenPages
from car1_app.session import Session
from car1_app.settings import GraphSettings
from car1_app.texts import texts
from car1_common.errors import Car1Error
from car1_common.templates import languages
from car1_llm.hearing.words import hearing_words

FILES = {file.name: file for file in (Path(__file__).parent / "static").iterdir()}
CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
SOCKET_NAME, TEXTS_NAME = "live", "texts.json"
MAX_MESSAGE_BYTES = 256_000


@contextmanager
def serve_page(session: Session, host: str, ports: Sequence[int], certificate: Path | None = None) -> Iterator[str]:
    """Serve on the first of `ports` that is free, and give the page's address."""
    access, tls, listener = AccessCheck.for_host(host), _tls(certificate) if certificate else None, _listen(host, ports)
    loop = asyncio.new_event_loop()
    pages = OpenPages(session, loop)

    async def start() -> Server:
        return await serve(
            pages.attend,
            sock=listener,
            ssl=tls,
            process_request=partial(_answer, access, session.settings),
            compression=None,
            max_size=MAX_MESSAGE_BYTES,
            close_timeout=0.5,
            server_header=None,
            logger=Logger(__name__, CRITICAL),  # it would report each of a browser's spare connections as a failure
        )

    server = loop.run_until_complete(start())
    thread = threading.Thread(target=loop.run_until_complete, args=(server.wait_closed(),), daemon=True)
    thread.start()
    try:
        with session.robot.listening(on_loop(loop, pages.take_event)):
            yield f"{'https' if tls else 'http'}://{_name_to_show(host)}:{listener.getsockname()[1]}{access.root}"
    finally:
        loop.call_soon_threadsafe(server.close)
        thread.join(1.0)  # a connection that has sent no request would hold it for ten seconds
        pages.close()


def _answer(
    access: AccessCheck, settings: GraphSettings, connection: ServerConnection, request: Request
) -> Response | None:
    """None lets the WebSocket open."""
    expired = "".join(f"{texts(language)['link_expired']}\n" for language in languages())
    name = access.admit(request.path, request.headers.get_all("Host"), request.headers.get_all("Origin"))
    if name is None:
        return connection.respond(HTTPStatus.FORBIDDEN, expired)
    if name == SOCKET_NAME:
        return None
    if name == TEXTS_NAME:
        body, kind = to_json(_page_texts(settings)), "application/json"
    elif file := FILES.get(name or "index.html"):
        body, kind = file.read_bytes(), CONTENT_TYPES[file.suffix]
    else:  # such as a link with a token, from a run that served other hosts
        return connection.respond(HTTPStatus.NOT_FOUND, expired)
    headers = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
    return Response(HTTPStatus.OK, "OK", Headers({**headers, **PROTECTIVE_HEADERS, "Connection": "close"}), body)


def _page_texts(settings: GraphSettings) -> dict[str, dict[str, str]]:
    """For every language. Hands-free names the wake word, or says that this robot takes none."""
    chosen = settings.wake_words.split(",")[0].strip()
    key = "talk_stop_only" if settings.push_to_talk else "talk_asleep"
    wake_words = {code: chosen or hearing_words()[code].wake_words[0] for code in languages()}
    return {code: texts(code) | {"talk_asleep": texts(code)[key].format(word)} for code, word in wake_words.items()}


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    if not host:
        raise Car1Error("--page-host is empty. For every interface, give 0.0.0.0.")
    for port in ports:
        try:
            return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, OverflowError) as error:
            cause = str(error)
    raise Car1Error(f"The page cannot listen on {host}, port {ports[0]}: {cause}")


def _tls(certificate: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate)
    except OSError as error:
        raise Car1Error(f"{certificate} must hold a private key and its certificate, as PEM: {error}") from None
    return context


def _name_to_show(host: str) -> str:
    if host in ("0.0.0.0", "::"):
        return f"{socket.gethostname().partition('.')[0]}.local"
    return f"[{host}]" if ":" in host else host
