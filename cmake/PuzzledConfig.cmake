# find_package(Puzzled) gives the target Puzzled::sdk and the function puzzled_add_plugin.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(absl CONFIG)
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_dependency(Protobuf)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/PuzzledTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/PuzzledPlugin.cmake)
