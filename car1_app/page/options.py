"""The page's flags, shared by the commands that serve it."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from car1_app.session import Session
from car1_app.texts import texts, users_language

USUAL_PORT = 8642


def add_page_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("page")
    group.add_argument("--no-page", action="store_true", help="serve no page")
    group.add_argument(
        "--page-host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="where it listens; beyond loopback, its link holds a secret token (default: %(default)s)",
    )
    group.add_argument("--page-port", type=int, metavar="N", help=f"(default: {USUAL_PORT}, or any free one)")
    group.add_argument(
        "--page-cert",
        type=Path,
        metavar="FILE",
        help="a PEM file with a key and its certificate, for HTTPS, which another device's microphone needs",
    )


@contextmanager
def page_as_asked(session: Session, arguments: Namespace) -> Iterator[None]:
    if arguments.no_page:
        yield
        return

    from car1_app.page.server import serve_page

    ports = [USUAL_PORT, 0] if arguments.page_port is None else [arguments.page_port]
    with serve_page(session, arguments.page_host, ports, arguments.page_cert) as url:
        print(texts(users_language())["page_is_at"].format(url), file=sys.stderr)
        try:
            yield
        finally:
            session.robot.stop("shutdown")  # now, since closing the page can take a second
