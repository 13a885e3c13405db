# The worker links neither protobuf nor abseil, so that a plugin may bring any version of its own.
add_library(puzzled_frames STATIC worker/frames.cc worker/table_messages.cc)
add_executable(puzzled-worker
  worker/confinement.cc
  worker/huge_pages.cc
  worker/landlock.cc
  worker/main.cc
  worker/refusals.cc
  worker/syscall_filter.cc
  worker/table_client.cc)
target_link_libraries(puzzled-worker
  PRIVATE puzzled_frames puzzled_abi PkgConfig::libseccomp ${CMAKE_DL_LIBS})
set_target_properties(puzzled-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PUZZLED_PRIVATE_DIR})

# The messages that gRPC's ecosystem defines, and one that only the daemon uses.
set(generated ${PROJECT_BINARY_DIR}/generated)
function(puzzled_add_standard_proto folder stem)
  add_custom_command(
    OUTPUT ${generated}/${stem}.pb.h ${generated}/${stem}.pb.cc
    COMMAND protobuf::protoc --proto_path=. --cpp_out=${generated} ${stem}.proto
    WORKING_DIRECTORY ${folder}
    DEPENDS ${folder}/${stem}.proto
    COMMENT "Generating code for ${stem}.proto")
  set(standard_sources ${standard_sources} ${generated}/${stem}.pb.cc PARENT_SCOPE)
endfunction()
puzzled_add_standard_proto(${GRPC_PROTO_DIR} grpc/health/v1/health)
puzzled_add_standard_proto(${GRPC_PROTO_DIR} grpc/reflection/v1alpha/reflection)
puzzled_add_standard_proto(${CMAKE_CURRENT_SOURCE_DIR}/rpc/standard google/rpc/error_details)
puzzled_add_standard_proto(${CMAKE_CURRENT_SOURCE_DIR}/rpc/standard google/rpc/status)
puzzled_add_standard_proto(${PROJECT_SOURCE_DIR} daemon/rpc/any_request)
add_custom_target(puzzled_standard_generated DEPENDS ${standard_sources})
add_dependencies(puzzled_generated puzzled_standard_generated)
add_library(puzzled_standard_messages STATIC ${standard_sources})
target_link_libraries(puzzled_standard_messages PUBLIC puzzled_rpc)
target_compile_options(puzzled_standard_messages PRIVATE -w ${PUZZLED_COLD_CODE})

add_library(puzzled_daemon STATIC
  catalog/catalog.cc
  catalog/elf_check.cc
  catalog/plugin_file.cc
  catalog/probe.cc
  catalog/snapshot.cc
  pool/admission.cc
  pool/lease.cc
  pool/plugin_output.cc
  pool/process_tree.cc
  pool/work_counter.cc
  pool/worker.cc
  pool/worker_call.cc
  pool/worker_pool.cc
  relay/features.cc
  relay/games.cc
  relay/grant.cc
  relay/loop.cc
  relay/protocol.cc
  relay/replay.cc
  relay/solve.cc
  relay/streams.cc
  relay/unary.cc
  report/call_ending.cc
  report/errors.cc
  report/metrics.cc
  rpc/dispatcher.cc
  rpc/error_details.cc
  rpc/event_loop.cc
  rpc/exchange.cc
  rpc/grpc_service.cc
  rpc/health.cc
  rpc/library_log.cc
  rpc/listener.cc
  rpc/methods.cc
  rpc/reflection.cc
  rpc/request_bytes.cc
  rpc/server.cc
  rpc/slow_clients.cc
  tables/table_cache.cc
  tables/table_memory.cc
  tables/table_server.cc
  tables/table_store.cc)
target_include_directories(puzzled_daemon SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(puzzled_daemon
  PUBLIC puzzled_abi puzzled_common puzzled_frames puzzled_standard_messages
  PRIVATE OpenSSL::Crypto PkgConfig::prometheus)

add_executable(puzzled descriptors.cc flags.cc main.cc readiness.cc)
target_link_libraries(puzzled PRIVATE puzzled_daemon puzzled_http CLI11::CLI11)
target_compile_definitions(puzzled PRIVATE PUZZLED_VERSION="${PROJECT_VERSION}")
set_target_properties(puzzled PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(puzzled puzzled-worker)

puzzled_compile_by_folder(puzzled_frames puzzled-worker puzzled_daemon puzzled
  JOIN catalog relay report tables)
target_compile_options(puzzled PRIVATE ${PUZZLED_COLD_CODE})

add_subdirectory(wasm)
