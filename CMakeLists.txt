cmake_minimum_required(VERSION 3.16)
project(car1)

option(CAR1_WHEEL "pip is building, and writes the command itself" OFF)

if(NOT CAR1_WHEEL)
  include(cmake/python.cmake)
endif()
find_package(ament_cmake REQUIRED)
include(cmake/interfaces.cmake)

file(GLOB interfaces RELATIVE "${PROJECT_SOURCE_DIR}/msg_srv_action" CONFIGURE_DEPENDS "msg_srv_action/*/*")
generate_interfaces("${PROJECT_SOURCE_DIR}/msg_srv_action" "${interfaces}"
  action_msgs builtin_interfaces geometry_msgs std_msgs unique_identifier_msgs)

# In the checkout car1_common/config is a link to config; installed, it is the folder itself.
install(DIRECTORY car1_app car1_common car1_llm robot_skills sim_bridge DESTINATION "${PYTHON_INSTALL_DIR}"
  PATTERN "__pycache__" EXCLUDE PATTERN "car1_common/config" EXCLUDE)
install(DIRECTORY config DESTINATION "${PYTHON_INSTALL_DIR}/car1_common")
install(DIRECTORY launch DESTINATION share/car1 PATTERN "__pycache__" EXCLUDE)

if(NOT CAR1_WHEEL)
  configure_file(cmake/car1.in command/car1 @ONLY)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/command/car1" DESTINATION bin)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/command/car1" DESTINATION lib/car1)
endif()

if(BUILD_TESTING)
  # Not through pytest: where that cannot start, ament registers no test, and `colcon test` passes.
  find_package(launch_testing_ament_cmake REQUIRED)
  add_launch_test(test/launch_files/test_launch_files.py TARGET launch TIMEOUT 600 PYTHON_EXECUTABLE "${Python3_EXECUTABLE}"
    APPEND_ENV "PYTHONPATH=${PROJECT_SOURCE_DIR}/test")
  set_tests_properties(launch PROPERTIES FAIL_REGULAR_EXPRESSION "Ran 0 tests")
endif()

ament_package()
