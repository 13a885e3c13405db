# The worker links neither protobuf nor abseil, so that a plugin may bring any version of its own.
add_library(puzzled_frames STATIC worker/frames.cc)
add_executable(puzzled-worker worker/main.cc)
target_link_libraries(puzzled-worker PRIVATE puzzled_frames puzzled_abi ${CMAKE_DL_LIBS})
set_target_properties(puzzled-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PUZZLED_PRIVATE_DIR})

# Everything that does not include gRPC.
add_library(puzzled_daemon STATIC
  catalog/catalog.cc
  catalog/elf_check.cc
  catalog/plugin_file.cc
  catalog/probe.cc
  catalog/snapshot.cc
  pool/admission.cc
  pool/lease.cc
  pool/worker.cc
  pool/worker_call.cc
  pool/worker_pool.cc
  relay/replay.cc
  relay/solve.cc
  relay/steps.cc
  relay/streams.cc
  relay/unary.cc
  report/log.cc
  report/metrics.cc)
target_link_libraries(puzzled_daemon
  PUBLIC puzzled_abi puzzled_common puzzled_frames puzzled_rpc
  PRIVATE OpenSSL::Crypto PkgConfig::prometheus)

add_executable(puzzled flags.cc main.cc readiness.cc server.cc services.cc)
target_link_libraries(puzzled PRIVATE puzzled_daemon CLI11::CLI11)
target_compile_definitions(puzzled PRIVATE PUZZLED_VERSION="${PROJECT_VERSION}")
set_target_properties(puzzled PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(puzzled puzzled-worker)
