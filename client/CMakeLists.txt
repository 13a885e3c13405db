add_library(puzzled_client STATIC
  connection.cc
  console.cc
  describe.cc
  expected_output.cc
  instance.cc
  private_daemon.cc
  replay.cc
  solve.cc)
target_link_libraries(puzzled_client
  PUBLIC puzzled_common puzzled_rpc nlohmann_json::nlohmann_json)

add_executable(puzzle
  command_line.cc
  main.cc
  tools/explore.cc
  tools/plugin_new.cc
  tools/plugin_status.cc
  tools/plugin_test.cc)
target_link_libraries(puzzle PRIVATE puzzled_client CLI11::CLI11)
target_compile_definitions(puzzle PRIVATE PUZZLED_VERSION="${PROJECT_VERSION}")
set_target_properties(puzzle PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(puzzle puzzled)
