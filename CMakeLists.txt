cmake_minimum_required(VERSION 3.16)
project(car1)

find_package(ament_cmake REQUIRED)
include(cmake/interfaces.cmake)

file(GLOB interfaces RELATIVE "${PROJECT_SOURCE_DIR}/msg_srv_action" CONFIGURE_DEPENDS "msg_srv_action/*/*")
generate_interfaces("${PROJECT_SOURCE_DIR}/msg_srv_action" "${interfaces}"
  action_msgs geometry_msgs std_msgs unique_identifier_msgs)

ament_package()
