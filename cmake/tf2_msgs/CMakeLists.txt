# The ROS wheels lack tf2_msgs, so pip's build generates the one message that `tf` carries.
# A sourced ROS uses its own.
cmake_minimum_required(VERSION 3.16)
project(tf2_msgs)

find_package(ament_cmake REQUIRED)
include(../interfaces.cmake)
generate_interfaces("${PROJECT_SOURCE_DIR}" msg/TFMessage.msg geometry_msgs)
ament_package()
