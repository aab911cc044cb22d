"""JupyterLab itself, in headless Chromium on loopback."""

import json
import os
import re
import secrets
import shutil
import socket

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

QUIET = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@pytest.fixture
def browser(tmp_path):
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs chromium and chromedriver on PATH"
        )
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in (*QUIET, "--window-size=1500,1050", f"--user-data-dir={tmp_path / 'profile'}"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        yield opened


@pytest.fixture
def lab(python, root, tmp_path, monkeypatch):
    """The address of the tuning notebook, cut off after its sliders."""
    notebook = json.loads((root / "notebooks/2-tuning-a-level.ipynb").read_text())
    (tmp_path / "sliders.ipynb").write_text(json.dumps(notebook | {"cells": notebook["cells"][:2]}))
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = secrets.token_hex()
    server = python(
        "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}",
        f"--IdentityProvider.token={token}", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", cwd=tmp_path,
    )  # fmt: skip
    assert any("is running at" in line for line in server.stderr)
    yield f"http://127.0.0.1:{port}/lab/tree/sliders.ipynb?token={token}"
    server.terminate()
    server.communicate()


def test_a_slider_changes_the_figure_and_the_rate(lab, browser, root):
    def find(selector):
        return wait.until(lambda page: page.find_element(By.CSS_SELECTOR, selector))

    def final_rate(other_than=None):
        def read(page):
            found = re.search(
                r"Failure rate ([\d.]+)%.* from 4,000 runs", find(".jp-OutputArea").text
            )
            return found and found[1] != other_than and found[1]

        return wait.until(read)

    def picture():
        return find(".jp-OutputArea img").screenshot_as_png

    wait = WebDriverWait(browser, 90, poll_frequency=0.1)
    browser.get(lab)
    wait.until(lambda page: "| Idle" in page.find_element(By.TAG_NAME, "body").text)
    find(".jp-CodeCell .cm-content").click()
    ActionChains(browser).key_down(Keys.CONTROL).send_keys(Keys.ENTER).key_up(
        Keys.CONTROL
    ).perform()
    before = final_rate()
    browser.find_element(By.XPATH, "//button[contains(., 'Pin as baseline')]").click()
    wait.until(lambda _: "Baseline (novice)" in find(".jp-OutputArea").text)
    figure = picture()

    ActionChains(browser).drag_and_drop_by_offset(find(".noUi-handle"), -25, 0).perform()
    after = final_rate(other_than=before)
    wait.until(lambda _: picture() != figure)
    (root / "out").mkdir(exist_ok=True)
    browser.save_screenshot(root / "out/explore.png")
    assert float(after) < float(before) - 10  # The first slider is the Wieven's speed.
