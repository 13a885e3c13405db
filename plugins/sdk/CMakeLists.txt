add_library(puzzled_abi INTERFACE)
target_include_directories(puzzled_abi INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)

add_library(puzzled_sdk STATIC
  $<TARGET_OBJECTS:puzzled_common_objects>
  $<TARGET_OBJECTS:puzzled_messages>
  puzzled/internal/codec.cc
  puzzled/internal/describe_method.cc
  puzzled/internal/host.cc
  puzzled/internal/instance.cc
  puzzled/internal/replay_method.cc
  puzzled/internal/serve.cc
  puzzled/internal/solve_method.cc
  puzzled/judge/cases.cc
  puzzled/judge/reader.cc
  puzzled/search/budget.cc
  puzzled/square.cc)
add_library(Puzzled::sdk ALIAS puzzled_sdk)
target_compile_features(puzzled_sdk PUBLIC cxx_std_20)
target_include_directories(puzzled_sdk PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(puzzled_sdk
  PUBLIC ${puzzled_plugin_libraries} Threads::Threads
  PRIVATE $<BUILD_INTERFACE:puzzled_proto_headers>)
