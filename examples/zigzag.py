"""A skill in Python. zigzag.yaml names it, and gives it words."""

from car1_common.skill_api import Robot, StepFailed


def zigzag(robot: Robot, legs: int = 4, leg_m: float = 0.3) -> dict[str, float]:
    """Walk forward in a zigzag, until something is in the way."""
    walked_m = 0.0
    for leg in range(legs):
        robot.progress(leg / legs, f"leg {leg + 1}")
        robot.do("turn", angle_deg=30 if leg == 0 else 60 * (-1) ** leg)
        try:
            walked_m += robot.do("walk", direction="forward", distance_m=leg_m)["distance_m"]
        except StepFailed as failure:
            if failure.error != "obstacle":
                raise
            return {"walked_m": walked_m + failure.values["distance_m"], "legs": leg}
    return {"walked_m": walked_m, "legs": legs}
