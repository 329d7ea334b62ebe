"""The skill `take_picture`: the camera's next image, saved as a file and sent to the page."""

import base64
import io
import time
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
        self._canceled = False

    def send(self, epoch: int) -> None:
        self._images = self._node.create_subscription(Image, self._topic, self._keep, qos_profile_sensor_data)
        self._accepted()

    def cancel(self) -> None:
        self._canceled = True

    def poll(self) -> None:
        if not (self._image or self._canceled or time.monotonic() - self.made_s > IMAGE_WITHIN_S):
            return
        self._node.destroy_subscription(self._images)
        try:
            if self._canceled:
                self.end(StepOutcome("canceled", "canceled"))
            else:
                self.end(self._save(self._image) if self._image else StepOutcome("aborted", "no_camera"))
        except (OSError, ValueError) as error:
            self.end(StepOutcome("aborted", str(error)))

    def _keep(self, image: Image) -> None:
        self._image = image

    def _save(self, message: Image) -> StepOutcome:
        image = image_from(message)
        path = self._folder / f"{datetime.now():%Y%m%d-%H%M%S-%f}.png"
        whole, size = io.BytesIO(), {"width": image.width, "height": image.height}
        image.save(whole, "png")
        self._folder.mkdir(parents=True, exist_ok=True)
        write_atomically(path, whole.getvalue(), mode=0o600)
        self._report("picture", {"path": str(path), "jpeg": preview_of(image)})
        return StepOutcome("succeeded", remark="picture", values={"path": str(path), **size})
