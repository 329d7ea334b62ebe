# One Python for the whole build: the first on the PATH. Humble looks for an interpreter, its headers and its library
# apart, and under pyenv or in a virtual environment it finds those of different Pythons.
if(NOT Python3_EXECUTABLE)
  execute_process(COMMAND python3 -c "import sys; print(sys.executable, end='')" OUTPUT_VARIABLE Python3_EXECUTABLE)
  set(Python3_EXECUTABLE "${Python3_EXECUTABLE}" CACHE FILEPATH "")
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter Development)
set(PYTHON_EXECUTABLE "${Python3_EXECUTABLE}" CACHE FILEPATH "")
set(PYTHON_INCLUDE_DIR "${Python3_INCLUDE_DIRS}" CACHE PATH "")
set(PYTHON_LIBRARY "${Python3_LIBRARIES}" CACHE FILEPATH "")
