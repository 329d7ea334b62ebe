"""The simulator, the gate and the skills, stepped in one process with no ROS. Benchmarks and tests share it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from car1_common.catalog import load_catalog
from car1_common.geometry import Velocity
from robot_skills.arbiter import Goal, Outcome
from robot_skills.gate import Gate
from robot_skills.simulated_skills import SimulatedSkills
from robot_skills.skill import Command, Reason
from sim_bridge.settings import SimSettings
from sim_bridge.simulation import SCAN_TICKS, SIGHT_TICKS, Simulation


@dataclass
class Ticket:
    """What a client hears of one goal."""

    goal: Goal | None = None
    outcomes: list[Outcome] = field(default_factory=list)
    feedback: list[Command] = field(default_factory=list)

    @property
    def reason(self) -> Reason | None:
        return self.outcomes[0].reason if self.outcomes else None

    @property
    def states(self) -> list[str]:
        return list(dict.fromkeys(command.state for command in self.feedback))


class Rig:
    """The gate's wall clock is the simulated one, and a command takes effect a tick late, as it may on the graph."""

    def __init__(self, **settings: Any) -> None:
        chosen = SimSettings(**{"eyes": "geometric", **settings})
        self.catalog = load_catalog(chosen)
        self.sim = Simulation(self.catalog, chosen)
        self.gate = Gate(self.catalog.robot, epoch=1)
        self.skills = SimulatedSkills(self.catalog)
        self.world = self.skills.world
        self.world.take_map(self.sim.grid)
        self.skills.arbiter.hear_epoch(self.gate.epoch)
        self.wait(0.3)

    def send(self, action: str, epoch: int = 0, **request: Any) -> Ticket:
        ticket = Ticket()
        ticket.goal = self.skills.start(action, request, epoch, ticket.outcomes.append, ticket.feedback.append)
        return ticket

    def cancel(self, ticket: Ticket) -> None:
        if ticket.goal:
            self.skills.arbiter.cancel(ticket.goal)

    def stop(self) -> None:
        self.sim.drive(self.gate.stop("rig", self.sim.time_s))

    def do(self, action: str, **request: Any) -> Ticket:
        return self.finish(self.send(action, **request))

    def finish(self, ticket: Ticket) -> Ticket:
        self.run_until(lambda: ticket.outcomes)
        return ticket

    def wait(self, duration_s: float) -> None:
        until_s = self.sim.time_s + duration_s
        self.run_until(lambda: self.sim.time_s >= until_s)

    def run_until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self.step()

    def step(self) -> None:
        sim, gate, skills = self.sim, self.gate, self.skills
        now_s, odometry = sim.time_s, sim.odometry()
        velocity = gate.odometry(odometry, now_s)
        skills.take_odometry(odometry)
        self.world.take_arm(sim.arm())
        self.world.battery_empty = not sim.battery().charge
        if sim.ticks % SCAN_TICKS == 0:
            scan = sim.scan()
            gate.body.see(scan)
            skills.take_scan(scan)
        if sim.ticks % SIGHT_TICKS == 0:
            self.world.take_sighting(sim.sighting())
        skills.arbiter.hear_epoch(gate.epoch)
        command = skills.arbiter.tick()
        velocity = gate.drive(skills.arbiter.epoch, command.velocity if command else Velocity(), now_s) or velocity
        sim.step()
        if velocity:
            sim.drive(velocity)
        if arm := self.world.arm.new_command():
            sim.move_arm(arm)
