add_library(puzzled_abi INTERFACE)
target_include_directories(puzzled_abi INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})

add_library(puzzled_sdk STATIC
  $<TARGET_OBJECTS:puzzled_common_objects>
  $<TARGET_OBJECTS:puzzled_messages>
  puzzled/check/laws.cc
  puzzled/check/search_laws.cc
  puzzled/check/small_instances.cc
  puzzled/check/state_graph.cc
  puzzled/generate/layer.cc
  puzzled/generate/levels.cc
  puzzled/generate/roller.cc
  puzzled/generate/samples.cc
  puzzled/generate/sources.cc
  puzzled/internal/codec.cc
  puzzled/internal/instance.cc
  puzzled/judge/batch.cc
  puzzled/judge/careful_replay.cc
  puzzled/judge/cases.cc
  puzzled/judge/compare.cc
  puzzled/judge/reader.cc
  puzzled/judge/words.cc
  puzzled/methods/check.cc
  puzzled/methods/describe.cc
  puzzled/methods/explore.cc
  puzzled/methods/generate.cc
  puzzled/methods/hint.cc
  puzzled/methods/host.cc
  puzzled/methods/picture.cc
  puzzled/methods/replay.cc
  puzzled/methods/sample.cc
  puzzled/methods/serve.cc
  puzzled/methods/solve.cc
  puzzled/play/game.cc
  puzzled/search/bit_wave.cc
  puzzled/search/budget.cc
  puzzled/search/dense_bfs.cc
  puzzled/search/team.cc
  puzzled/square.cc
  puzzled/tables/builder.cc
  puzzled/tables/cache.cc
  puzzled/tables/registry.cc)
add_library(Puzzled::sdk ALIAS puzzled_sdk)
set_target_properties(puzzled_sdk PROPERTIES EXPORT_NAME sdk)
add_dependencies(puzzled_sdk puzzled_generated)
target_compile_features(puzzled_sdk PUBLIC cxx_std_20)
target_include_directories(puzzled_sdk PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_include_directories(puzzled_sdk SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated ${XXHASH_INCLUDE_DIR})
target_link_libraries(puzzled_sdk PUBLIC ${puzzled_plugin_libraries} Threads::Threads)
if(PUZZLED_SANITIZE)
  target_link_options(puzzled_sdk INTERFACE -fsanitize=${PUZZLED_SANITIZE})
endif()
