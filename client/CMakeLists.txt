add_library(puzzled_client STATIC
  arguments.cc
  case_setup.cc
  channel.cc
  connection.cc
  console.cc
  describe.cc
  expected_words.cc
  input_file.cc
  instance.cc
  path_printer.cc
  private_daemon.cc
  replay.cc
  replay_call.cc
  solution_lister.cc
  solve.cc
  spread.cc
  spread_replay.cc
  watchdog.cc)
target_link_libraries(puzzled_client
  PUBLIC puzzled_common puzzled_rpc nlohmann_json::nlohmann_json)

add_executable(puzzle
  cli/advice.cc
  cli/command_line.cc
  cli/contest_commands.cc
  cli/game_commands.cc
  cli/main.cc
  cli/plugin_commands.cc
  cli/shared_flags.cc
  cli/solver_operand.cc
  cli/solving_commands.cc
  tools/analyze.cc
  tools/distance.cc
  tools/explore.cc
  tools/export.cc
  tools/game.cc
  tools/generate.cc
  tools/hint.cc
  tools/judge.cc
  tools/judge_files.cc
  tools/level_fetcher.cc
  tools/level_printer.cc
  tools/pictures/storyboard.cc
  tools/pictures/svg.cc
  tools/pictures/terminal.cc
  tools/plugin_new.cc
  tools/plugin_status.cc
  tools/plugin_test.cc
  tools/replay_folder.cc
  tools/save_file.cc
  tools/show.cc
  tools/stress/campaign.cc
  tools/stress/contestant.cc
  tools/stress/shrink.cc
  tools/stress/stress.cc
  tools/stress/tester.cc
  tools/test_data.cc
  tools/test_folder.cc
  tools/testlib.cc
  tools/verify.cc
  web/backend.cc
  web/browser.cc
  web/connect_call.cc
  web/connect_error.cc
  web/connect_request.cc
  web/gateway.cc
  web/gateway_report.cc
  web/link.cc
  web/pack.cc
  web/page_files.cc
  web/site_policy.cc
  web/tls_context.cc
  web/web.cc)
target_link_libraries(puzzle
  PRIVATE puzzled_client puzzled_http puzzled_standard_messages CLI11::CLI11 OpenSSL::SSL
          PkgConfig::prometheus)
target_compile_definitions(puzzle PRIVATE PUZZLED_VERSION="${PROJECT_VERSION}")
set_target_properties(puzzle PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(puzzle puzzled)

# The page's files are served as they are.
file(GLOB page_files CONFIGURE_DEPENDS web/page/*)
set(page_copy ${PROJECT_BINARY_DIR}/${PUZZLED_PAGE_DIR})
add_custom_command(
  OUTPUT page.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${page_copy}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/web/page ${page_copy}
  COMMAND ${CMAKE_COMMAND} -E touch page.stamp
  DEPENDS ${page_files}
  COMMENT "Copying the page")
add_custom_target(puzzled_page DEPENDS page.stamp)
add_dependencies(puzzle puzzled_page)

file(MAKE_DIRECTORY ${page_copy})
file(CREATE_LINK ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/${PUZZLED_SOURCES_DIR} SYMBOLIC)

add_subdirectory(python)

puzzled_compile_by_folder(puzzled_client puzzle JOIN pictures stress)
target_compile_options(puzzle PRIVATE ${PUZZLED_COLD_CODE})
