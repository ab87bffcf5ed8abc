"""A whole game by clicking, in Firefox and in WebKit."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.sites import new_site
from tools.clicking import steps_for
from tools.stack import wait_for
from tools.visitor import PASSWORD

pytestmark = [pytest.mark.stack, pytest.mark.browser]
NOTE_ERRORS = """window.errors = [];
addEventListener("error", (e) => errors.push(e.message));
addEventListener("unhandledrejection", (e) => errors.push(String(e.reason)));"""
STATE = """const live = document.getElementById("live");
return [live.dataset.phase, live.dataset.ply, live.matches(".sending") ? null : document.getElementById("move")?.value]"""


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # keeps it off the network
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    driver_path = program("WebKitWebDriver")
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1400x1000x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            with webdriver.WebKitGTK(service=WebKitService(driver_path, env=env)) as driver:
                yield driver
        finally:
            screen.terminate()


def click(driver, selector):
    def attempt():
        try:
            driver.find_element("css selector", selector).click()
        except WebDriverException:  # not there yet, or still settling
            return False
        return True

    wait_for(attempt, seconds=20, what=selector)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_whole_game(engine, tmp_path, request):
    with engine() as driver, new_site(tmp_path, request) as site:
        driver.set_window_size(1280, 900)
        driver.get(f"{site.serve().url}/accounts/signup/")
        for field, value in (("username", "ada"), ("password1", PASSWORD)):
            driver.find_element("name", field).send_keys(value)
        for step in (
            "main button.big",
            "#alone",
            "[name=bots][value='2']",
            "[name=level][value=baseline]",
        ):
            click(driver, step)
        wait_for(lambda: driver.find_elements("css selector", "#prompt[data-given]"))
        driver.execute_script(NOTE_ERRORS)
        played = set()

        def take_a_turn():
            phase, ply, move = driver.execute_script(STATE)
            if move and ply not in played:
                played.add(ply)
                webdriver.ActionChains(driver).send_keys(Keys.ESCAPE).perform()  # skips the show
                for step in steps_for(move):
                    click(driver, step)
            return phase == "over"

        wait_for(take_a_turn, seconds=240, what="the end of the game")
        wait_for(lambda: driver.find_elements("css selector", "#live:not(.showing)"))
        assert "win" in driver.find_element("id", "result-headline").text
        assert played and driver.execute_script("return errors") == []
