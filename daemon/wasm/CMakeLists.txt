# The host of an exported game. In a native build, this only tells clang-tidy how it compiles.
add_library(puzzled_wasm_host OBJECT EXCLUDE_FROM_ALL direct_call.cc heap_tables.cc host.cc)
target_link_libraries(puzzled_wasm_host PUBLIC puzzled_proto_headers Puzzled::sdk)
if(EMSCRIPTEN)
  target_sources(puzzled_wasm_host PRIVATE
    ../relay/features.cc ../relay/games.cc ../relay/grant.cc ../relay/protocol.cc ../relay/replay.cc
    ../relay/solve.cc ../relay/streams.cc ../relay/unary.cc ../report/call_ending.cc
    ../report/errors.cc ../../common/formats.cc ../../common/proto_json.cc)
  target_compile_options(puzzled_wasm_host PRIVATE ${PUZZLED_COLD_CODE})
else()
  target_sources(puzzled_wasm_host PRIVATE ../../plugins/sdk/puzzled/internal/budget/platform_wasm.cc)
endif()
puzzled_compile_by_folder(puzzled_wasm_host)
