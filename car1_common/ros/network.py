"""Keeping the graph on this machine."""

import os

from car1_common.settings import CONFIG_DIR


def confine_to_loopback() -> None:
    """Call before rclpy.init(). DDS then listens on 127.0.0.1 alone, where `ros2` on this machine still finds it."""
    if "fastrtps" in os.environ.get("RMW_IMPLEMENTATION", "rmw_fastrtps_cpp"):
        # Jazzy's LOCALHOST range still listens on every interface, and answers a host that names this one as a peer.
        # These two values make Jazzy and Humble leave the profile's transports as they are.
        os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "SYSTEM_DEFAULT"
        for name in ("ROS_LOCALHOST_ONLY", "ROS_STATIC_PEERS", "ROS_DISCOVERY_SERVER"):
            os.environ.pop(name, None)
        os.environ["FASTRTPS_DEFAULT_PROFILES_FILE"] = str(CONFIG_DIR / "loopback_fastdds.xml")
    else:
        os.environ["ROS_LOCALHOST_ONLY"] = "1"
