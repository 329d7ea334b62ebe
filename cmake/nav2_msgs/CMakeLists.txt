# The ROS wheels lack nav2_msgs, so pip's build generates the one action that the nav2 profile uses, as Jazzy has it.
# A sourced ROS uses its own.
cmake_minimum_required(VERSION 3.16)
project(nav2_msgs)

find_package(ament_cmake REQUIRED)
include(../interfaces.cmake)
generate_interfaces("${PROJECT_SOURCE_DIR}" action/NavigateToPose.action action_msgs builtin_interfaces geometry_msgs)
ament_package()
