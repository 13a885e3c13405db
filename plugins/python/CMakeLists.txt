# The host of rules that are written in Python. Without Python's headers it is left out, and the
# daemon then refuses such rules.
option(PUZZLED_PYTHON "Build the host for rules in Python, where its libraries are found" ON)
if(EMSCRIPTEN OR NOT PUZZLED_PYTHON)
  return()
endif()
# pkg-config knows the system's Python, where CMake's own search would take the first on PATH.
pkg_check_modules(python QUIET IMPORTED_TARGET python3-embed>=3.11)
find_path(PYBIND11_INCLUDE_DIR pybind11/embed.h)
if(NOT python_FOUND OR NOT PYBIND11_INCLUDE_DIR)
  message(WARNING "Rules in Python need the headers of Python 3.11 or later, and pybind11")
  return()
endif()

add_library(puzzled_python_bridge OBJECT
  any_state_codec.cc interpreter.cc label_row_codec.cc loop_watch.cc picture.cc rules.cc script.cc)
target_include_directories(puzzled_python_bridge SYSTEM PRIVATE ${PYBIND11_INCLUDE_DIR})
target_link_libraries(puzzled_python_bridge PRIVATE Puzzled::sdk PkgConfig::python)
target_compile_definitions(puzzled_python_bridge PRIVATE PYBIND11_SIMPLE_GIL_MANAGEMENT
  PUZZLED_PYTHON_PREFIX="${python_PREFIX}")
target_compile_options(puzzled_python_bridge PRIVATE -fno-plt)  # It does little but call Python.
puzzled_compile_by_folder(puzzled_python_bridge)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PUZZLED_PRIVATE_DIR})
puzzled_add_plugin(python-host host.cc any_state_solver.cc label_row_solver.cc)
target_link_libraries(python-host-plugin PRIVATE puzzled_python_bridge PkgConfig::python ${CMAKE_DL_LIBS})
add_dependencies(python-host-plugin puzzled_python_package)
