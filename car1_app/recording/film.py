"""A reel as a GIF."""

from itertools import accumulate, pairwise
from pathlib import Path

from PIL import Image
from tqdm import trange

from car1_app.recording.captions import BAND_PX, Captions, font_for
from car1_app.recording.reel import FRAMES_A_SECOND, Moment, Reel
from car1_app.recording.scenes import HEIGHT_PX, WIDTH_PX, Framing, Scenes

PALETTE_FRAMES = 6
COLOURS = 127  # one more marks the pixels that a frame leaves as they were


def durations_ms(moments: list[Moment]) -> list[int]:
    """A GIF counts in hundredths of a second, so frames of 80 and 90 ms make up 12 a second."""
    starts = accumulate((moment.frames for moment in moments), initial=0)
    return [10 * (end - start) for start, end in pairwise(round(100 * frame / FRAMES_A_SECOND) for frame in starts)]


def write_gif(reel: Reel, scenes: Scenes, file: Path) -> None:
    moments, framing = reel.moments, Framing(reel.moments)
    words = "".join({moment.caption.said + moment.caption.plan + moment.caption.reply for moment in moments})
    captions = Captions(font_for(words), WIDTH_PX)

    def frame(number: int) -> Image.Image:
        moment = moments[number]
        clock = f"{moment.truth['sim_s'] - moments[0].truth['sim_s']:.0f} s" + f"  ×{reel.speed}" * (reel.speed > 1)
        image = Image.new("RGB", (WIDTH_PX, HEIGHT_PX + BAND_PX))
        image.paste(scenes.picture(framing, moment, number))
        image.paste(captions.band(moment.caption, clock), (0, HEIGHT_PX))
        return image

    # One palette and no dithering, so that a frame stores only what has moved.
    sheet = Image.new("RGB", (WIDTH_PX * PALETTE_FRAMES, HEIGHT_PX + BAND_PX))
    for number in range(PALETTE_FRAMES):
        sheet.paste(frame(number * (len(moments) - 1) // (PALETTE_FRAMES - 1)), (number * WIDTH_PX, 0))
    palette = sheet.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=3)
    drawing = trange(len(moments), desc=file.name, unit="frame", leave=False, disable=None)
    frames = (frame(number).quantize(palette=palette, dither=Image.Dither.NONE) for number in drawing)
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=durations_ms(moments), loop=0)
