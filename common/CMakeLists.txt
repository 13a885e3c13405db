# What the SDK shares with the programs. Objects, because the two link abseil differently.
add_library(puzzled_common_objects OBJECT
  arguments.cc charset.cc file_descriptor.cc resident_memory.cc text.cc text_decoder.cc
  transcoder.cc units.cc)
target_include_directories(puzzled_common_objects SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
target_link_libraries(puzzled_common_objects PRIVATE ${puzzled_plugin_libraries})
puzzled_compile_by_folder(puzzled_common_objects)
if(EMSCRIPTEN)
  return()
endif()

add_library(puzzled_common STATIC
  $<TARGET_OBJECTS:puzzled_common_objects> address.cc child_process.cc formats.cc gzip.cc
  installation.cc listen.cc log.cc machine.cc pem.cc plugin_files.cc program.cc proto_json.cc
  signals.cc)
target_link_libraries(puzzled_common PUBLIC puzzled_rpc PRIVATE OpenSSL::Crypto ZLIB::ZLIB)
set_source_files_properties(installation.cc PROPERTIES COMPILE_DEFINITIONS
  "PUZZLED_PRIVATE_DIR=\"${PUZZLED_PRIVATE_DIR}\";PUZZLED_PLUGIN_DIR=\"${PUZZLED_PLUGIN_DIR}\";\
PUZZLED_PAGE_DIR=\"${PUZZLED_PAGE_DIR}\";PUZZLED_SOURCES_DIR=\"${PUZZLED_SOURCES_DIR}\"")

add_library(puzzled_http STATIC
  http/crowd.cc http/message.cc http/metrics_page.cc http/server.cc http/session.cc http/wire.cc)
target_include_directories(puzzled_http SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
target_link_libraries(puzzled_http PUBLIC puzzled_common PRIVATE OpenSSL::SSL)
target_compile_options(puzzled_http PRIVATE ${PUZZLED_COLD_CODE})

puzzled_compile_by_folder(puzzled_common puzzled_http)
