"""What comes out: pixels and samples."""

import wave

import numpy as np
import pytest
import wieven as wv
from matplotlib.image import imread
from viewer_driver import HAUNTED, LANE, unattended

pytestmark = pytest.mark.usefixtures("display")


@pytest.fixture(scope="module")
def fight():
    return wv.simulate(wv.load("trail"), runs=1, agent="fighter", seed=7).replay(0)


def picture(replay, time, *more, size="320x180"):
    replay.save("run.json")
    unattended("run.json", "--at", time, "--screenshot", "shot.png", *more, size=size)
    return imread("shot.png")[..., :3]


def heard(blocks_a_second):
    """By block, sample and ear."""
    with wave.open("heard.wav") as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(float)
        return samples.reshape(-1, file.getframerate() // blocks_a_second, 2)


def test_a_screenshot_shows_the_level_and_not_the_title_card():
    frames = unattended(LANE, "--trace", "--screenshot", "shot.png")
    assert {frame.screen for frame in frames if hasattr(frame, "screen")} == {"playing"}


@pytest.mark.parametrize("size", ["1280x720", "300x400"])
def test_the_raised_map_shows_the_route_and_leaves_the_upper_half_clear(fight, size):
    pixels = picture(fight, fight.states.query("map == 1").time.iloc[0], size=size)
    height, width, _ = pixels.shape
    assert f"{width}x{height}" == size
    red, green, blue = np.moveaxis(pixels[:, width // 3 : 2 * width // 3], 2, 0)
    paper = (red > 0.7) & (green > 0.6) & (red > blue + 0.15)
    route = (red > 0.5) & (green < 0.2)
    assert paper[height // 2 :].mean() > 0.3
    assert route[height // 2 :].sum() > width / 10
    assert paper[: height // 2].mean(axis=1).max() < 0.2, "no row of the upper half is paper"


def test_a_wief_is_drawn_when_the_rules_say_she_is_seen(fight):
    hunting = fight.wieven.query("state == 'hunting' and seen and in_beam and 3 < apart < 5")

    def pale_pixels(time):
        return (picture(fight, time)[40:140, 100:220].min(axis=2) > 0.5).sum()

    assert pale_pixels(hunting.time.iloc[0]) > 100 + pale_pixels(1)
    *frames, _ = unattended("run.json", "--every", 30, "--until", 45, "--trace", size="64x64")
    abroad = [wief for frame in frames for wief in frame.wieven if wief.state != "banished"]
    assert {wief.seen for wief in abroad} == {True, False}
    assert all(wief.opacity == pytest.approx(float(wief.seen), abs=0.01) for wief in abroad)


def test_a_flashbang_whites_out_then_darkens_and_a_setting_softens_it(tmp_path):
    jumpy = wv.simulate(wv.load("trail"), runs=20, agent="fighter", seed=7)
    replay = jumpy.replay(
        int(jumpy.runs.query("flashbangs > 0 and outcome == 'escaped'").run.iloc[0])
    )
    burst = replay.events.query("kind == 'flashbang'").time.iloc[0]
    (tmp_path / "soft.toml").write_text("soften_flashes = true")
    assert picture(replay, burst).mean() > 0.9
    assert picture(replay, burst, "--settings", "soft.toml").mean() < 0.6
    assert picture(replay, burst + 1.8).mean() < picture(replay, 1).mean()


def test_a_whisper_is_louder_on_its_own_side():
    # She circles a player who stands still, so the whisper goes from one side to the other.
    *frames, _ = unattended(
        *(LANE, "--seed", 1, "--section", 1, *HAUNTED),
        *("--set=wieven.stalk_time=120", "--set=wieven.speed=10"),
        *("--set=wieven.stalk_distance=4", "--set=flashlight.enabled=false"),
        *("--every", 6, "--until", 16, "--trace", "--sound-file", "heard.wav"),
        size="64x64",
    )
    power = {"left": np.zeros(2), "right": np.zeros(2)}
    for frame, block in zip(frames[1:], heard(blocks_a_second=5), strict=True):
        if frame.wieven and frame.wieven[0].apart < 6 and abs(frame.wieven[0].left) > 0.8:
            # Differences leave out the wind and the heart, which are low and in the middle.
            side = "left" if frame.wieven[0].left > 0 else "right"
            power[side] += (np.diff(block, axis=0) ** 2).sum(axis=0)
    assert power["left"][0] > 4 * power["left"][1] > 0
    assert power["right"][1] > 4 * power["right"][0] > 0


def test_the_heartbeat_follows_tension(fight):
    fight.save("run.json")
    unattended("run.json", "--every", 30, "--until", 60, "--sound-file", "heard.wav", size="64x64")
    thump = np.abs(np.fft.rfft(heard(blocks_a_second=1).sum(axis=2)))[:, 45:75].sum(
        axis=1
    )  # A bin is a hertz.
    tension = fight.states.tension.to_numpy()[15:1800:30]
    assert np.median(thump[tension > 0.4]) > 3 * np.median(thump[tension < 0.1])
