"""--record: listening to a session, and writing its GIF and trace once it is over."""

import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

from car1_app.recording.reel import Reel
from car1_app.recording.trace import trace_of
from car1_app.session import Session
from car1_app.settings import GraphSettings
from car1_common.catalog import load_catalog
from car1_common.errors import Car1Error

TRUTH_BACKLOG = 500
Recorded = Callable[[Session], AbstractContextManager[None]]


def add_record_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--record", type=Path, metavar="NAME.gif", help="write a captioned GIF, and NAME.trace.md")


@contextmanager
def recording(name: Path | None, settings: GraphSettings, to_be_said: str = "") -> Iterator[Recorded]:
    """Enter what this gives, with the session. Whatever would prevent the recording is raised before that starts."""
    if name is None:
        yield lambda _: nullcontext()
        return

    from car1_app.recording.captions import font_for
    from car1_app.recording.film import write_gif
    from car1_app.recording.scenes import Scenes
    from sim_bridge.display import build_model

    catalog, reel = load_catalog(settings), Reel()
    if not catalog.robot.simulated:
        raise Car1Error(f"Only the simulator can be recorded, and {settings.config} is a real robot. Add --sim.")
    font_for(to_be_said)
    gif = _writable_gif(name)
    with closing(Scenes(build_model(catalog, settings))) as scenes:
        yield lambda session: _listen(session, reel)
        if not reel.moments:
            print("Nothing was said, so nothing was recorded.", file=sys.stderr)
            return
        trace = gif.with_suffix(".trace.md")
        try:
            trace.write_text(trace_of(list(reel.journal.entries.values()), reel.truth, gif.name), encoding="utf-8")
            write_gif(reel, scenes, gif)
        except OSError as error:
            raise Car1Error(f"Cannot write the recording: {error}") from None
    print(f"Recorded {gif} and {trace}.", file=sys.stderr)


def _writable_gif(name: Path) -> Path:
    try:
        gif = name / "recording.gif" if name.is_dir() else name if name.suffix == ".gif" else Path(f"{name}.gif")
        gif.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Car1Error(f"Cannot record to {name}: {error.strerror}.") from None
    if not os.access(gif.parent, os.W_OK):
        raise Car1Error(f"Cannot record to {name}: its folder is not writable.")
    return gif


def _listen(session: Session, reel: Reel) -> AbstractContextManager[None]:
    import nav_msgs.msg
    from std_msgs.msg import String

    from car1_common.ros.node import LATCHED

    def on_truth(truth: String) -> None:
        reel.take_truth(json.loads(truth.data))

    def on_path(path: nav_msgs.msg.Path) -> None:
        reel.path = [(point.pose.position.x, point.pose.position.y) for point in path.poses]

    node = session.robot.node
    node.create_subscription(String, "truth", on_truth, TRUTH_BACKLOG)
    node.create_subscription(nav_msgs.msg.Path, "path", on_path, LATCHED)
    return session.robot.listening(reel.take_event)
