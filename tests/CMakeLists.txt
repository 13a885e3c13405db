find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_library(harness STATIC
  harness/daemon.cc harness/files.cc harness/gateway.cc harness/process.cc harness/raw_rpc.cc
  harness/replicas.cc harness/transcript.cc)
target_link_libraries(harness PUBLIC puzzled_client)

set(test_seconds 300)
if(PUZZLED_SANITIZE)
  set(test_seconds 1500)  # Everything takes several times as long.
endif()
target_compile_definitions(harness PRIVATE PUZZLED_TEST_SECONDS=${test_seconds})

# Each test runs in tests/, where samples/ is.
function(puzzled_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
                       DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT ${test_seconds} LABELS ${name})
endfunction()

set(ability_tests
  sdk/abilities_test.cc
  sdk/abilities_with_goal_list_test.cc
  sdk/abilities_with_goal_test_test.cc
  sdk/abilities_with_one_goal_test.cc)
puzzled_add_tests(sdk_tests LIBRARIES Puzzled::sdk puzzled_readers SOURCES
  puzzles/catch_that_cow_test.cc
  puzzles/graph_test.cc
  puzzles/grid_test.cc
  puzzles/hanoi_test.cc
  puzzles/klotski_test.cc
  puzzles/knight_moves_test.cc
  puzzles/pocket_cube_test.cc
  puzzles/prime_path_test.cc
  puzzles/remainder_test.cc
  puzzles/rush_hour_test.cc
  puzzles/sliding_tiles_test.cc
  puzzles/sokoban_test.cc
  puzzles/twisty_test.cc
  puzzles/water_sort_test.cc
  puzzles/word_ladder_test.cc
  readers/edges_test.cc
  readers/levels_test.cc
  readers/map_test.cc
  sdk/census_test.cc
  sdk/composing_test.cc
  sdk/costs_test.cc
  sdk/guided_test.cc
  sdk/mremap_by_copying.cc
  sdk/notation_test.cc
  sdk/packed_search_test.cc
  sdk/parameters_test.cc
  sdk/permutes_test.cc
  sdk/phases_test.cc
  sdk/plan_test.cc
  sdk/reader_test.cc
  sdk/search_test.cc
  sdk/spheres_test.cc
  sdk/symmetry_test.cc
  sdk/tables_test.cc
  sdk/test_cases_test.cc
  sdk/text_test.cc
  sdk/work_test.cc
  ${ability_tests})
# They make every algorithm for dozens of puzzles, and their graphs are small.
set_source_files_properties(${ability_tests} sdk/costs_test.cc sdk/symmetry_test.cc
                            PROPERTIES COMPILE_OPTIONS -O0)
if(PUZZLED_SANITIZE STREQUAL thread)
  target_link_options(sdk_tests PRIVATE LINKER:--wrap=mremap)  # See sdk/mremap_by_copying.cc.
endif()

puzzled_add_tests(daemon_tests LIBRARIES harness puzzled_daemon SOURCES
  daemon/admission_test.cc
  daemon/child_process_test.cc
  daemon/machine_test.cc
  daemon/pool_test.cc
  daemon/requests_test.cc
  daemon/table_cache_test.cc
  daemon/table_store_test.cc
  daemon/transcoder_test.cc
  daemon/untrusted_bytes_test.cc)
add_dependencies(daemon_tests puzzled-worker prime-path-plugin rogue-plugin)

puzzled_add_tests(end_to_end_tests LIBRARIES harness puzzled_standard_messages SOURCES
  end_to_end/authors_test.cc
  end_to_end/best_effort_test.cc
  end_to_end/command_line_test.cc
  end_to_end/bounds_test.cc
  end_to_end/confinement_test.cc
  end_to_end/completion_test.cc
  end_to_end/containment_test.cc
  end_to_end/contest_tools_test.cc
  end_to_end/costs_test.cc
  end_to_end/counts_test.cc
  end_to_end/engine_test.cc
  end_to_end/error_details_test.cc
  end_to_end/export_test.cc
  end_to_end/fairness_test.cc
  end_to_end/files_test.cc
  end_to_end/games_test.cc
  end_to_end/gateway_test.cc
  end_to_end/hot_plugins_test.cc
  end_to_end/interop_test.cc
  end_to_end/judge_test.cc
  end_to_end/lifetime_test.cc
  end_to_end/lost_answers_test.cc
  end_to_end/manual_test.cc
  end_to_end/packs_test.cc
  end_to_end/pasted_test.cc
  end_to_end/production_test.cc
  end_to_end/public_gateway_test.cc
  end_to_end/python_package_test.cc
  end_to_end/python_test.cc
  end_to_end/released_test.cc
  end_to_end/replay_test.cc
  end_to_end/replicas_test.cc
  end_to_end/rpc_test.cc
  end_to_end/security_test.cc
  end_to_end/shared_tables_test.cc
  end_to_end/spread_test.cc
  end_to_end/stress_test.cc
  end_to_end/symmetry_test.cc
  end_to_end/twisty_test.cc
  layers_test.cc)
add_executable(contestant solutions/contestant.cc)
add_library(stalled_spawn MODULE harness/stalled_spawn.c)
target_compile_definitions(stalled_spawn PRIVATE _GNU_SOURCE)
add_library(clock_skip MODULE harness/clock_skip.c)
target_compile_definitions(clock_skip PRIVATE _GNU_SOURCE)
# Its syscall() reads six arguments, as libc's does, however many were passed.
target_compile_options(clock_skip PRIVATE -fno-sanitize=all)
add_executable(without_landlock harness/without_landlock.c)
target_link_libraries(without_landlock PRIVATE PkgConfig::libseccomp)
add_dependencies(end_to_end_tests
  product test_plugins clock_skip contestant stalled_spawn without_landlock)

# `./dev interop` installs the browser and the packages for these.
function(puzzled_add_web_test name file browser)
  add_test(NAME InteropWeb.${name} COMMAND node --test web/${file}.test.js
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(InteropWeb.${name} PROPERTIES
    TIMEOUT 900 ENVIRONMENT "PUZZLED_BUILD=${PROJECT_BINARY_DIR};PUZZLED_BROWSER=${browser}")
endfunction()
puzzled_add_web_test(connect connect "")
puzzled_add_web_test(solver solver "")
foreach(file export gestures helping levels outages playing)
  foreach(browser chromium firefox)
    puzzled_add_web_test(${file}.${browser} ${file} ${browser})
  endforeach()
endforeach()

puzzled_compile_by_folder(harness daemon_tests end_to_end_tests)

# These only wait for other processes, and gMock is slow to optimize.
target_compile_options(daemon_tests PRIVATE -O0)
target_compile_options(end_to_end_tests PRIVATE -O0)

# A test builds these against an installation. This only tells clang-tidy how they compile.
add_library(released_plugins OBJECT EXCLUDE_FROM_ALL
  released/sdk/abi_names.c released/sdk/every_name.cc released/sdk/heaps.cc released/sdk/ring.cc
  released/sdk/scramble.cc released/sdk/toll_road.cc released/sdk/water_jugs.cc)
target_link_libraries(released_plugins PRIVATE Puzzled::sdk)

add_subdirectory(plugins)
add_subdirectory(benchmarks)
add_subdirectory(fuzz EXCLUDE_FROM_ALL)
