"""A lamp that prints, and a thermometer that reads 29 degrees, in the simulator's namespace."""

import rclpy
from sensor_msgs.msg import Temperature
from std_msgs.msg import Bool

from car1_common.ros.network import confine_to_loopback

confine_to_loopback()
rclpy.init()
node = rclpy.create_node("lamp_and_sensor", namespace="/sim")
node.create_subscription(Bool, "lamp", lambda message: print("lamp", "on" if message.data else "off", flush=True), 10)
thermometer = node.create_publisher(Temperature, "temperature", 10)
node.create_timer(0.5, lambda: thermometer.publish(Temperature(temperature=29.0)))
rclpy.spin(node)
