"""The band of text under a frame."""

import subprocess
from functools import cache
from unicodedata import east_asian_width

from PIL import Image, ImageDraw, ImageFont

from car1_app.recording.reel import Caption
from car1_common.errors import Car1Error

BAND_PX = 92
MARGIN_PX = 16
SMALLEST_PX = 11
PAPER, INK, FAINT, ACCENT, TRACK = "#1f2a33", "#ffffff", "#a9b6c1", "#f5b81f", "#3a4854"


def font_for(text: str) -> tuple[str, int]:
    """The file, and the face in it, of the system's sans-serif font for this text's script."""
    return _system_font("zh-cn" if any(east_asian_width(letter) == "W" for letter in text) else "en")


@cache
def _system_font(language: str) -> tuple[str, int]:
    command = ["fc-match", "--format=%{file}\n%{index}\n%{lang}", f"sans-serif:lang={language}"]
    try:
        file, face, languages = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split("\n")
    except (OSError, subprocess.CalledProcessError, ValueError):
        languages = ""
    if language not in languages.split("|"):
        raise Car1Error(
            f"Captions need a font for '{language}'. On Debian or Ubuntu: sudo apt install fontconfig fonts-noto-cjk"
        )
    return file, int(face)


class Captions:
    def __init__(self, font: tuple[str, int], width_px: int) -> None:
        self._width_px = width_px
        self._font = cache(lambda size_px: ImageFont.truetype(font[0], size_px, index=font[1]))
        self._fitted = cache(self._fit)

    def band(self, caption: Caption, clock: str) -> Image.Image:
        band = Image.new("RGB", (self._width_px, BAND_PX), PAPER)
        draw, right_px = ImageDraw.Draw(band), self._width_px - MARGIN_PX
        if caption.progress is not None:
            draw.rectangle((0, 0, self._width_px, 3), TRACK)
            draw.rectangle((0, 0, round(caption.progress * self._width_px), 3), ACCENT)
        for text, size_px, colour, baseline_px, note in (
            (caption.said, 21, INK, 33, clock),
            (caption.plan, 14, FAINT, 56, ""),
            (caption.reply, 16, ACCENT, 80, caption.goal),
        ):
            draw.text((right_px, baseline_px), note, FAINT, self._font(13), anchor="rs")
            room_px = right_px - MARGIN_PX - (170 if note is caption.goal and note else 80 if note else 0)
            shown, font = self._fitted(text, size_px, room_px)
            draw.text((MARGIN_PX, baseline_px), shown, colour, font, anchor="ls")
        return band

    def _fit(self, text: str, size_px: int, room_px: int) -> tuple[str, ImageFont.FreeTypeFont]:
        """On one line: smaller if that is enough, else cut. The trace has all of it."""
        text = " ".join(text.split())[:room_px]
        sizes = range(size_px, SMALLEST_PX, -1)
        font = self._font(next((size for size in sizes if self._font(size).getlength(text) <= room_px), SMALLEST_PX))
        while font.getlength(text) > room_px:
            text = text[:-2] + "…"
        return text, font
