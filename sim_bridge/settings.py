"""The simulator's settings."""

from pathlib import Path

from pydantic import Field

from car1_common.settings import Settings

_EVENT = "(person|obstacles|moved|ball|family)"

WORLD_VARIABLE = "SIM_BRIDGE_WORLD"  # see checkpoint.py


class SimSettings(Settings):
    seed: int = Field(default=0, ge=0, description="varies object poses, sensor noise and the scenario")
    speed: float = Field(default=1.0, ge=0.01, description="a ceiling on the simulation's rate, in times real time")
    gait: str = Field(default="policy", pattern="^(policy|trot)$", description="the legs' gait: policy or trot")
    policy: Path | None = Field(default=None, description="your own ONNX gait policy")
    eyes: str = Field(
        default="camera",
        pattern="^(camera|geometric)$",
        description="where detections come from: camera (rendered pixels) or geometric",
    )
    viewer: bool = Field(default=False, description="open MuJoCo's own viewer")
    scenario: str = Field(
        default="still",
        pattern=f"^(still|{_EVENT}(,{_EVENT})*)$",
        description="what changes in the flat: still, or any of person,obstacles,moved,ball,family",
    )
    battery: float = Field(default=1.0, ge=0, le=1, description="the battery's charge at the start, 0 to 1")
