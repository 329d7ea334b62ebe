"""The skill `take_picture`: the camera's next image, saved as a file and sent to the page."""

import base64
import io
import time
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image

from car1_llm.atomic import write_atomically
from car1_llm.chat.calls import Call
from car1_llm.executive.steps import StepOutcome

if TYPE_CHECKING:
    import PIL.Image

IMAGE_WITHIN_S = 3.0
PREVIEW_PX = 320
_SAVER = ThreadPoolExecutor(1)  # encoding would hold up the heartbeat of a trip that is under way
_MODES = {"rgb8": "RGB", "bgr8": "BGR", "rgba8": "RGBX", "bgra8": "BGRX"}


def image_from(message: Image) -> "PIL.Image.Image":
    from PIL.Image import frombytes  # slow to import

    if message.encoding not in _MODES:
        raise ValueError(f"the camera sends {message.encoding}, and not one of {', '.join(_MODES)}")
    size = (message.width, message.height)
    return frombytes("RGB", size, bytes(message.data), "raw", _MODES[message.encoding], message.step)


def preview_of(image: "PIL.Image.Image") -> str:
    """A small JPEG, in base 64. It shrinks `image` itself."""
    preview = io.BytesIO()
    image.thumbnail((PREVIEW_PX, PREVIEW_PX))
    image.save(preview, "jpeg")
    return base64.b64encode(preview.getvalue()).decode()


class Picture(Call):
    need = None

    def __init__(self, node: Node, topic: str, folder: Path, *callbacks: Any) -> None:
        super().__init__(*callbacks)
        self._node, self._topic, self._folder = node, topic, folder
        self._image: Image | None = None
        self._saved: Future[tuple[dict[str, Any], str]] | None = None
        self._canceled = False

    def send(self, epoch: int) -> None:
        self._images = self._node.create_subscription(Image, self._topic, self._keep, qos_profile_sensor_data)
        self._accepted()

    def cancel(self) -> None:
        self._canceled = True

    def poll(self) -> None:
        if self._saved:
            if self._saved.done():
                self._tell(self._saved)
            return
        if not (self._image or self._canceled or time.monotonic() - self.made_s > IMAGE_WITHIN_S):
            return
        self._node.destroy_subscription(self._images)
        if self._canceled:
            self.end(StepOutcome("canceled", "canceled"))
        elif self._image:
            self._saved = _SAVER.submit(self._save, self._image)
        else:
            self.end(StepOutcome("aborted", "no_camera"))

    def _keep(self, image: Image) -> None:
        self._image = image

    def _save(self, message: Image) -> tuple[dict[str, Any], str]:
        """Its values, and its preview."""
        image, whole = image_from(message), io.BytesIO()
        path = self._folder / f"{datetime.now():%Y%m%d-%H%M%S-%f}.png"
        image.save(whole, "png")
        self._folder.mkdir(parents=True, exist_ok=True)
        write_atomically(path, whole.getvalue(), mode=0o600)
        return {"path": str(path), "width": message.width, "height": message.height}, preview_of(image)

    def _tell(self, saved: Future[tuple[dict[str, Any], str]]) -> None:
        try:
            values, preview = saved.result()
        except (OSError, ValueError) as error:
            self.end(StepOutcome("aborted", str(error)))
        else:
            self._report("picture", {"path": values["path"], "jpeg": preview})
            self.end(StepOutcome("succeeded", remark="picture", values=values))
