import itertools
import math

import mujoco
import numpy as np
import pytest
from PIL import Image

from bench.gait import run
from car1_common.catalog import load_catalog
from car1_common.errors import ConfigError
from car1_common.flat import read_flat
from car1_common.geometry import Pose, Velocity
from car1_common.sensors import Grid
from car1_common.settings import CONFIG_DIR, Settings
from sim_bridge.display import build_model, pose_model
from sim_bridge.floor_plan import FloorPlan
from sim_bridge.home import walls_of_grid

FLAT = read_flat(CONFIG_DIR / "flat.yaml")
ROOMS = {"kitchen", "living_room", "bedroom", "study", "bathroom", "entrance"}
FURNITURE = {"table": "living_room", "sofa": "living_room", "desk": "study", "nightstand": "bedroom"}
STARTS = {
    "kitchen": {"red_box", "cup", "apple"},
    "table": {"green_cube", "water", "remote"},
    "desk": {"blue_box"},
    "nightstand": {"medicine"},
    None: {"red_ball"},
}


def test_the_default_flat_has_its_fixed_places_in_their_rooms():
    assert set(FLAT.places) == ROOMS | set(FURNITURE) | {"charger", "start", "user"}
    for place, room in (FURNITURE | {room: room for room in ROOMS}).items():
        assert FLAT.rooms[room].contains(*FLAT.places[place].pose[:2])


def test_places_are_apart_except_a_room_and_its_own_furniture():
    for (name, place), (other_name, other) in itertools.combinations(FLAT.places.items(), 2):
        if FURNITURE.get(name) != other_name and FURNITURE.get(other_name) != name:
            assert math.dist(place.pose[:2], other.pose[:2]) >= 1.5, (name, other_name)


def test_the_start_is_free_and_the_robot_can_reach_and_turn_at_every_place(simulate):
    sim = simulate()
    assert sim.pose() == (0, 0, 0)
    plan = FloorPlan(sim.grid, (0, 0), 20)
    assert all(
        plan.clearance_at(spot) > 0.1 for spot in itertools.product(np.linspace(-0.5, 2.6), np.linspace(-0.5, 1.5, 9))
    )
    reachable = plan.joined((0, 0), plan.clearance_m > 0.42)
    for name, place in FLAT.places.items():
        assert math.dist(plan.nearest(place.pose[:2], reachable), place.pose[:2]) < 0.08, name


@pytest.mark.parametrize("seed", range(3))
def test_objects_rest_where_they_should_within_5_cm(simulate, seed):
    sim = simulate(seed=seed)
    run(sim, Velocity(), 1)
    for name, (x, y, z) in sim.truth()["objects"].items():
        piece, item = FLAT.furniture_at(x, y), FLAT.objects[name]
        assert name in STARTS[piece.surface_of if piece else None]
        assert z == pytest.approx(FLAT.height_at(x, y) + item.size[2] / 2, abs=0.001)
        assert 0 < math.dist((x, y), item.at) <= 0.05
        assert math.dist((x, y), FLAT.places["user"].pose[:2]) >= 1.5


def test_a_seed_repeats_exactly_however_often_the_sensors_are_read(simulate):
    first, second, other = (simulate(seed=seed, scenario="person,moved") for seed in (4, 4, 5))
    second.scan(), second.sighting()
    for sim in (first, second, other):
        run(sim, Velocity(0.3, 0, 0.2), 0.5)
    assert first.truth() == second.truth() != other.truth()


def test_the_display_model_takes_the_simulations_pose(simulate):
    sim = simulate(scenario="person,obstacles")
    run(sim, Velocity(0.3), 0.5)
    model = build_model(load_catalog(Settings()), Settings())
    data = mujoco.MjData(model)
    pose_model(model, data, sim.truth())
    assert data.geom_xpos == pytest.approx(sim.data.geom_xpos, abs=0.01)


ROOM = "rooms: {hall: {x: [-2, 2], y: [-2, 2]}}\n"
BALL = "objects: {b: {kind: ball, color: %s, shape: sphere, size: %s, at: %s}}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rooms: {}", "needs a room"),
        ("rooms: {hall: {x: [2, -2], y: [-2, 2]}}", "lower bound first"),
        ("rooms: {hall: {x: [-2, 1.0e+9], y: [-2, 2]}}", "100"),
        ("rooms: {hall: {x: [0, 0.5], y: [0, 0.5]}}", "no room for the robot"),
        (ROOM + "doors: [{at: [1, 1]}]", "no room's wall"),
        (ROOM + "furniture: {t: {at: [1, 1], size: [1, 0, 1]}}", "size"),
        (ROOM + "furniture: {t: {at: [1, 1], size: [1, 1, 1], surface_of: tabel}}", "Unknown place 'tabel'"),
        (ROOM + BALL % ("red", [0.1, 0.1, 0.1], [5, 5]), "outside every room"),
        (ROOM + BALL % ("red", [0.1, 0.2, 0.1], [1, 1]), "diameters"),
        (ROOM + BALL % ("ruddy", [0.1, 0.1, 0.1], [1, 1]), "'ruddy' is no CSS colour"),
    ],
)
def test_a_wrong_flat_is_refused_with_its_cause(simulate, tmp_path, text, cause):
    (tmp_path / "flat.yaml").write_text(text)
    with pytest.raises(ConfigError, match=cause):
        simulate(flat=tmp_path / "flat.yaml")


def map_file(folder, origin):
    """A room of 4 m by 3 m with a pillar from (2, 1) to (2.5, 2), counted from `origin`."""
    pixels = np.full((60, 80), 254, np.uint8)
    pixels[20:40, 40:50] = 0
    Image.fromarray(pixels).save(folder / "map.pgm")
    (folder / "map.yaml").write_text(
        f"image: map.pgm\nresolution: 0.05\norigin: {[*origin, 0]}\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2"
    )
    return folder / "map.yaml"


def test_a_map_becomes_walls_that_the_lidar_sees(simulate, tmp_path):
    sim = simulate(map=map_file(tmp_path, (-1, -1.5)))
    assert sim.pose() == Pose(0, 0, 0)
    assert sim.scan().ranges_m[::90] == pytest.approx([1, 1.5, 1, 1.5], abs=0.02)


@pytest.mark.parametrize("origin", [(-2.2, -1.5), (30, 40)])
def test_the_robot_starts_at_a_roomy_spot_when_the_origin_is_not_free(simulate, tmp_path, origin):
    sim = simulate(map=map_file(tmp_path, origin))
    assert 0.55 < sim.scan().ranges_m.min() < 0.8
    run(sim, Velocity(wz=1), 1.5)
    assert sim.contacts.bumps == 0


@pytest.mark.parametrize("seed", range(5))
def test_walls_cover_every_cell_beside_a_free_one_and_no_free_cell(seed):
    occupied = np.random.default_rng(seed).random((17, 23)) < 0.7
    covered = np.zeros((19, 25), int)
    for wall in walls_of_grid(Grid(occupied, 1.0, (1, 1))):
        covered[slice(*map(round, wall.y)), slice(*map(round, wall.x))] += 1
    free = np.pad(~occupied, 1)
    beside = np.any([np.roll(free, shift, (0, 1)) for shift in itertools.product((-1, 0, 1), repeat=2)], axis=0)
    assert (covered == (beside & ~free)).all()
