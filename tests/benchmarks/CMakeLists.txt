add_executable(bench
  answers_bench.cc bench.cc crowd_bench.cc effort_bench.cc engine_bench.cc export_bench.cc
  fair_bench.cc files_bench.cc gateway_bench.cc measure.cc plain_bench.cc python_bench.cc real_puzzles_bench.cc replay_bench.cc
  replicas_bench.cc  soak_bench.cc solve_bench.cc stress_bench.cc twisty_bench.cc yardsticks.cc)
target_link_libraries(bench PRIVATE harness)
target_compile_definitions(bench PRIVATE PUZZLED_EXPORT_BENCH="${PROJECT_SOURCE_DIR}/tests/web/export.bench.js"
  PUZZLED_PYTHON_BENCH="${CMAKE_CURRENT_SOURCE_DIR}/python"
  PUZZLED_SLEEPER="${PROJECT_SOURCE_DIR}/tests/python/puzzles/sleeper.py")
puzzled_compile_by_folder(bench)
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_executable(judge baselines/judge.cc)
add_executable(paths baselines/paths.cc)
add_executable(hanoi_by_hand baselines/hanoi.cc)

add_executable(dijkstra baselines/dijkstra.cc)
puzzled_add_plugin(cost-grid cost_grid.cc)
add_executable(textbook baselines/textbook.cc)
target_link_libraries(textbook PRIVATE Puzzled::sdk)

add_executable(warm_cube warm_cube.cc)
target_link_libraries(warm_cube PRIVATE puzzled_reading)

add_executable(empty_server baselines/empty_server.cc)
target_link_libraries(empty_server PRIVATE puzzled_common puzzled_rpc)

add_executable(empty_program baselines/empty_program.cc)
target_link_libraries(empty_program PRIVATE gRPC::grpc++)

add_subdirectory(plain EXCLUDE_FROM_ALL)

add_custom_target(benchmarks
  DEPENDS bench judge hanoi_by_hand empty_server empty_program textbook warm_cube
          dijkstra paths cost-grid-plugin contestant plain_plugins product test_plugins)
