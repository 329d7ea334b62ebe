from car1_common.catalog import load_catalog
from car1_common.geometry import Velocity
from sim_bridge.settings import SimSettings
from sim_bridge.simulation import Simulation

settings = SimSettings(seed=3, eyes="geometric")
sim = Simulation(load_catalog(settings), settings)
sim.scenario.add_obstacle(2.0, 0.0)
for _ in range(100):  # 2 s
    sim.drive(Velocity(0.3))
    sim.step()
print(sim.odometry().pose, sim.scan().ranges_m[180])
