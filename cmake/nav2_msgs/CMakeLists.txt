# The ROS wheels lack nav2_msgs, so pip's build generates the two types that car1 uses, as Jazzy has them.
# A sourced ROS uses its own.
cmake_minimum_required(VERSION 3.16)
project(nav2_msgs)

find_package(ament_cmake REQUIRED)
include(../interfaces.cmake)
generate_interfaces("${PROJECT_SOURCE_DIR}" "action/NavigateToPose.action;msg/SpeedLimit.msg"
  action_msgs builtin_interfaces geometry_msgs std_msgs)
ament_package()
