add_library(puzzled_abi INTERFACE)
target_include_directories(puzzled_abi INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})

# All of the SDK but what the tag Permutes derives.
add_library(puzzled_engine STATIC
  $<TARGET_OBJECTS:puzzled_common_objects>
  $<TARGET_OBJECTS:puzzled_messages>
  puzzled/internal/budget/budget.cc
  puzzled/internal/budget/chunk_arena.cc
  puzzled/internal/budget/crew.cc
  puzzled/internal/budget/mapped_pages.cc
  puzzled/internal/budget/memory_meter.cc
  puzzled/internal/budget/platform_${PUZZLED_PLATFORM}.cc
  puzzled/internal/budget/portion.cc
  puzzled/internal/budget/set_up_guard.cc
  puzzled/internal/budget/team.cc
  puzzled/internal/count/best_solutions.cc
  puzzled/internal/count/count.cc
  puzzled/internal/count/count_by_layers.cc
  puzzled/internal/formats/cases.cc
  puzzled/internal/formats/headings.cc
  puzzled/internal/formats/reader.cc
  puzzled/internal/generate/annealer.cc
  puzzled/internal/generate/given_levels.cc
  puzzled/internal/generate/layer.cc
  puzzled/internal/generate/level_key.cc
  puzzled/internal/generate/levels.cc
  puzzled/internal/generate/roller.cc
  puzzled/internal/generate/sources.cc
  puzzled/internal/generate/test_cases.cc
  puzzled/internal/judge/compare.cc
  puzzled/internal/judge/comparer.cc
  puzzled/internal/judge/word_cursor.cc
  puzzled/internal/laws/format_laws.cc
  puzzled/internal/laws/laws.cc
  puzzled/internal/laws/neighbourhood.cc
  puzzled/internal/laws/picture_law.cc
  puzzled/internal/laws/search_laws.cc
  puzzled/internal/laws/small_instances.cc
  puzzled/internal/laws/state_laws.cc
  puzzled/internal/laws/symmetry_law.cc
  puzzled/internal/methods/analyze.cc
  puzzled/internal/methods/case_results.cc
  puzzled/internal/methods/describe.cc
  puzzled/internal/methods/explore.cc
  puzzled/internal/methods/games.cc
  puzzled/internal/methods/generate.cc
  puzzled/internal/methods/generate_cases.cc
  puzzled/internal/methods/hint.cc
  puzzled/internal/methods/host.cc
  puzzled/internal/methods/list_cases.cc
  puzzled/internal/methods/messages.cc
  puzzled/internal/methods/picture.cc
  puzzled/internal/methods/replay.cc
  puzzled/internal/methods/serve.cc
  puzzled/internal/methods/solve.cc
  puzzled/internal/methods/test_rules.cc
  puzzled/internal/methods/verify.cc
  puzzled/internal/play/analysis.cc
  puzzled/internal/play/distances.cc
  puzzled/internal/play/first_answer.cc
  puzzled/internal/play/game.cc
  puzzled/internal/play/hints.cc
  puzzled/internal/play/spelling.cc
  puzzled/internal/play/walk.cc
  puzzled/internal/replay/batch.cc
  puzzled/internal/replay/case.cc
  puzzled/internal/replay/listing.cc
  puzzled/internal/replay/printer.cc
  puzzled/internal/replay/replay.cc
  puzzled/internal/rules/arguments.cc
  puzzled/internal/rules/codec.cc
  puzzled/internal/rules/fields.cc
  puzzled/internal/rules/puzzle_graph.cc
  puzzled/internal/search/dense_bfs.cc
  puzzled/internal/search/effort/best_effort.cc
  puzzled/internal/search/effort/feature_search.cc
  puzzled/internal/search/effort/guided_graph.cc
  puzzled/internal/search/effort/quick_searches.cc
  puzzled/internal/search/effort/shortening.cc
  puzzled/internal/search/effort/successors.cc
  puzzled/internal/search/effort/varied_beam.cc
  puzzled/internal/search/effort/variety.cc
  puzzled/internal/search/effort/widening.cc
  puzzled/internal/search/exact_search.cc
  puzzled/internal/search/measure_by_mapping.cc
  puzzled/internal/search/plan.cc
  puzzled/internal/search/search.cc
  puzzled/internal/solver/held.cc
  puzzled/internal/solver/lines_format.cc
  puzzled/internal/solver/numbered_graph.cc
  puzzled/internal/solver/solver.cc
  puzzled/internal/store/bit_index.cc
  puzzled/internal/store/expander.cc
  puzzled/internal/store/hash_index.cc
  puzzled/internal/store/records.cc
  puzzled/internal/store/state_store.cc
  puzzled/internal/store/trail.cc
  puzzled/internal/tables/builder.cc
  puzzled/internal/tables/hosted_table.cc
  puzzled/internal/tables/loader.cc
  puzzled/internal/waves/all_pairs.cc
  puzzled/internal/waves/arc_table.cc
  puzzled/internal/waves/bit_wave.cc
  puzzled/internal/waves/cost_queue.cc
  puzzled/internal/waves/open_list.cc
  puzzled/internal/waves/packed_wave.cc
  puzzled/internal/waves/state_space.cc
  puzzled/internal/waves/subgraph.cc
  puzzled/notation.cc
  puzzled/quote.cc
  puzzled/square.cc
  puzzled/words.cc)
set_target_properties(puzzled_engine PROPERTIES EXPORT_NAME engine)
add_dependencies(puzzled_engine puzzled_generated)
target_compile_features(puzzled_engine PUBLIC cxx_std_20)
target_include_directories(puzzled_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(puzzled_engine PUBLIC ${puzzled_plugin_libraries} Threads::Threads)
if(PUZZLED_SANITIZE)
  target_link_options(puzzled_engine INTERFACE -fsanitize=${PUZZLED_SANITIZE})
endif()

add_library(puzzled_sdk STATIC
  puzzled/internal/permutes/derived.cc
  puzzled/internal/permutes/derived_guidance.cc
  puzzled/internal/permutes/derived_search.cc
  puzzled/internal/permutes/group/move_pruning.cc
  puzzled/internal/permutes/group/move_system.cc
  puzzled/internal/permutes/group/pieces.cc
  puzzled/internal/permutes/group/short_words.cc
  puzzled/internal/permutes/group/stabilizer_chain.cc
  puzzled/internal/permutes/model.cc
  puzzled/internal/permutes/patterns/move_tables.cc
  puzzled/internal/permutes/patterns/ranking.cc
  puzzled/internal/permutes/patterns/tabled_graph.cc
  puzzled/internal/permutes/phases/ball.cc
  puzzled/internal/permutes/phases/phase.cc
  puzzled/internal/permutes/phases/phase_search.cc
  puzzled/internal/permutes/phases/phases.cc
  puzzled/internal/permutes/phases/subgroup_chain.cc
  puzzled/internal/permutes/quick_solution.cc
  puzzled/internal/permutes/slides/slide_board.cc
  puzzled/internal/permutes/slides/slide_groups.cc
  puzzled/internal/permutes/slides/slide_pattern.cc
  puzzled/internal/permutes/slides/slide_tree.cc
  puzzled/internal/permutes/sphere_search.cc
  puzzled/internal/permutes/spheres/class_hash.cc
  puzzled/internal/permutes/spheres/sphere_tables.cc
  puzzled/internal/permutes/spheres/spheres.cc
  puzzled/internal/permutes/spheres/symmetries.cc)
add_library(Puzzled::sdk ALIAS puzzled_sdk)
set_target_properties(puzzled_sdk PROPERTIES EXPORT_NAME sdk)
target_link_libraries(puzzled_sdk PUBLIC puzzled_engine)

foreach(target puzzled_engine puzzled_sdk)
  target_include_directories(${target} SYSTEM PRIVATE
    ${PROJECT_BINARY_DIR}/generated ${XXHASH_INCLUDE_DIR} ${BOOST_INCLUDE_DIR})
endforeach()
puzzled_compile_by_folder(puzzled_engine puzzled_sdk
  JOIN puzzled budget formats judge play replay rules search solver store tables waves)
