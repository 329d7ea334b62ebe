import math

import numpy as np
import pytest

from bench.gait import run
from car1_common.flat import read_flat
from car1_common.geometry import Pose, Velocity
from car1_common.settings import CONFIG_DIR
from sim_bridge.pixel_detector import PixelDetector
from sim_bridge.world import object_body

OBJECTS = read_flat(CONFIG_DIR / "flat.yaml").objects


@pytest.fixture(params=["geometric", "camera"])
def sim(request, simulate):
    sim = simulate(eyes=request.param, seed=1)
    if request.param == "camera" and not sim.camera:
        pytest.skip(sim.notices[0])
    return sim


def kinds_seen(sim, pose):
    sim.put_robot(pose)
    return {detection.kind for detection in sim.sighting().detections}


@pytest.mark.parametrize("spot", [(1.2, -1.75), (1.2, 0.5)], ids=["table", "floor"])
def test_every_object_is_found_well_enough_to_grasp(sim, spot):
    for name in OBJECTS:
        sim.put_object(name, 5 + 0.2 * list(OBJECTS).index(name), 1)
    for number, (name, item) in enumerate(OBJECTS.items()):
        stance, yaw = Pose(spot[0] + 0.1, spot[1] + 0.65, -math.pi / 2), 0.35 * number
        sim.put_object(name, *spot, yaw)
        sim.put_robot(stance)
        (seen,) = [one for one in sim.sighting().detections if one.position[0] < 1]
        assert (seen.kind, seen.color, seen.size) == (item.kind, item.color, item.size)
        truth = sim.data.body(object_body(name)).xpos
        assert seen.position == pytest.approx((*stance.to_local(*truth[:2]), truth[2] - 0.28), abs=0.005)
        if item.shape == "box":
            assert abs(math.remainder(seen.yaw + stance.yaw - yaw, math.pi / (1 + (item.kind == "cube")))) < 0.1
        sim.put_object(name, 5 + 0.2 * number, 1)


def test_a_toppled_bottle_is_reported_as_it_lies(sim):
    sim.data.joint(object_body("water")).qpos = [0.6, 0, 0.0275, math.sqrt(0.5), math.sqrt(0.5), 0, 0]
    sim.put_robot(Pose(0, 0))
    (seen,) = [one for one in sim.sighting().detections if one.kind == "water"]
    assert seen.size == (0.16, 0.055, 0.055) and abs(seen.yaw) == pytest.approx(math.pi / 2, abs=0.1)


def test_what_is_behind_hidden_or_far_is_not_seen(sim):
    assert "ball" in kinds_seen(sim, Pose(1, -0.3, 0))
    assert "ball" not in kinds_seen(sim, Pose(1, -0.3, math.pi))
    assert "ball" not in kinds_seen(sim, Pose(-1.5, -0.3, 0))
    sim.scenario.add_obstacle(2.7, -0.3)
    assert "ball" not in kinds_seen(sim, Pose(1, -0.3, 0))


def test_the_cameras_detections_come_from_its_pixels(simulate):
    sim = simulate(eyes="camera")
    if not sim.camera:
        pytest.skip(sim.notices[0])
    sim.put_robot(Pose(2.5, -0.3))
    detector, view = PixelDetector(OBJECTS.values()), sim.view()
    assert [seen.kind for seen in detector.detect(view)] == ["ball"]
    view.rgb[:] = view.rgb[..., ::-1].copy()
    assert detector.detect(view) == ()


def test_a_machine_that_cannot_render_gets_geometric_eyes_and_is_told(simulate, monkeypatch):
    monkeypatch.setenv("MUJOCO_GL", "disable")
    sim = simulate(eyes="camera")
    assert "cannot render" in sim.notices[0]
    assert "ball" in kinds_seen(sim, Pose(2, -0.3))


def test_the_lidar_agrees_with_the_map_and_sees_what_it_does_not_show(simulate):
    sim = simulate()
    sim.put_robot(Pose(1, 0, 0.7))
    scan, grid = sim.scan(), sim.grid
    angles = 0.7 + scan.angle_min_rad + scan.angle_step_rad * np.arange(360)
    columns, rows = (
        ((start + (scan.ranges_m + 0.02) * along(angles) - origin) / grid.resolution_m).astype(int)
        for start, along, origin in zip((1, 0), (np.cos, np.sin), grid.origin, strict=True)
    )
    assert grid.occupied[rows, columns].mean() > 0.98
    sim.scenario.add_obstacle(1, 0)
    sim.scenario.put_person(-1, 0.08)
    sim.put_robot(Pose(0, 0))
    assert sim.scan().ranges_m[[0, 180]] == pytest.approx([0.925, 0.8], abs=0.02)


def test_a_person_walks_about_and_never_into_the_robot(simulate):
    sim = simulate(body="wheels")
    sim.scenario.put_person(2, 0, route=[(-2, 0)])
    track = []
    for _ in range(30):
        run(sim, Velocity(), 0.4)
        track.append(sim.scenario.person[:2])
    distances = np.linalg.norm(track, axis=1)
    assert 0.69 < distances.min() < 0.75 and distances[10:].max() > 1.2
    assert sim.truth()["bumps"] == 0


def test_only_driving_into_a_person_is_the_robots_fault(simulate):
    driving, standing = simulate(body="wheels"), simulate(body="wheels")
    driving.scenario.put_person(0.6, 0, wait_s=math.inf)
    run(driving, Velocity(0.3), 1)
    standing.scenario.put_person(0.38, 0, wait_s=math.inf)
    run(standing, Velocity(), 0.1)
    assert driving.truth()["bumps_caused"] == driving.truth()["bumps"] == 1
    assert (standing.truth()["bumps_caused"], standing.truth()["bumps"]) == (0, 1)


def test_the_ball_rolls_about(simulate):
    sim = simulate(body="wheels", scenario="ball")
    start = sim.truth()["objects"]["red_ball"]
    run(sim, Velocity(), 4)
    end = sim.truth()["objects"]["red_ball"]
    assert math.dist(start, end) > 0.4 and end[2] == pytest.approx(start[2], abs=0.002)


@pytest.mark.parametrize("seed", range(2))
def test_moved_objects_come_to_rest_somewhere_else(simulate, seed):
    sim = simulate(body="wheels", seed=seed)
    for name in OBJECTS:
        sim.scenario.move_object(name)
    run(sim, Velocity(), 0.5)
    for name, (x, y, z) in sim.truth()["objects"].items():
        assert math.dist((x, y), OBJECTS[name].at) > 0.9
        assert z == pytest.approx(sim.home.flat.height_at(x, y) + OBJECTS[name].size[2] / 2, abs=0.002)
