"""The MuJoCo world and robot."""
