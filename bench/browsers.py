"""Headless Chromium and Firefox, for the page's tests and benchmark. Each has a made-up microphone."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from car1_common.errors import Car1Error

CHROMIUM_FLAGS = (
    "--headless --disable-quic --no-first-run --disable-background-networking --disable-component-update "
    "--disable-sync --enable-unsafe-swiftshader --accept-lang=en "
    "--use-fake-ui-for-media-stream --use-fake-device-for-media-stream"
)
FIREFOX_PREFERENCES: dict[str, str | int | bool] = {
    "intl.accept_languages": "en",
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    "media.cubeb.force_mock_context": True,  # with no sound card, its audio would never start
    "webgl.force-enabled": True,
    "gfx.x11-egl.force-enabled": True,
}
FIREFOX_WEBGL_WITH_NO_SCREEN = {"MOZ_WEBGL_FORCE_EGL": "1", "EGL_PLATFORM": "surfaceless"}


def open_chromium(*flags: str) -> WebDriver:
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium", "chromium-browser")
    for flag in (*CHROMIUM_FLAGS.split(), *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    options.enable_bidi = True
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def open_firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    options.enable_bidi = True
    service = webdriver.FirefoxService(_program("geckodriver"), env=os.environ | FIREFOX_WEBGL_WITH_NO_SCREEN)
    return webdriver.Firefox(options, service)


def resize(window: WebDriver, width_px: int, height_px: int) -> None:
    """The page's own size, since no window is as narrow as a phone."""
    size = {"width": width_px, "height": height_px}
    window.browsing_context.set_viewport(context=window.current_window_handle, viewport=size)


def _program(*names: str) -> str:
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        raise Car1Error(f"{names[0]} is not on the PATH. .ci/run shows how to install it.")
    return path
