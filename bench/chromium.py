"""Headless Chromium, for the page's tests and benchmark."""

import os
import shutil

from selenium import webdriver

from car1_common.errors import Car1Error

FLAGS = (
    "--headless --disable-quic --no-first-run --disable-background-networking --disable-component-update "
    "--disable-sync --enable-unsafe-swiftshader --accept-lang=en"
)


def open_chromium(width_px: int, height_px: int, *flags: str) -> webdriver.Chrome:
    browser, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    if not (browser and driver):
        raise Car1Error("chromium and chromedriver are not on the PATH (sudo apt install chromium chromium-driver).")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in (*FLAGS.split(), *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    window = webdriver.Chrome(options, webdriver.ChromeService(driver))
    screen = {"width": width_px, "height": height_px, "deviceScaleFactor": 1, "mobile": False}
    window.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    return window
