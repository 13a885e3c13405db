# `./dev fuzz` builds these. In any other build they are here for clang-tidy alone.

# Every plugin in one program, each with its entry point renamed.
if(PUZZLED_SANITIZE MATCHES fuzzer)
  foreach(name IN LISTS PUZZLED_BUNDLED_PLUGINS)
    string(MAKE_C_IDENTIFIER ${name}_entry entry)
    set(source ${PROJECT_SOURCE_DIR}/plugins/${name}/plugin.cc)
    set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS puzzled_plugin_entry=${entry})
    list(APPEND plugin_sources ${source})
  endforeach()
endif()
add_library(fuzzed_plugins STATIC plugins.cc ${plugin_sources})
target_link_libraries(fuzzed_plugins PUBLIC Puzzled::sdk puzzled_proto_headers puzzled_readers)

add_executable(judge_fuzzer judge_fuzzer.cc)
add_executable(arguments_fuzzer arguments_fuzzer.cc ${PROJECT_SOURCE_DIR}/common/address.cc)
add_executable(definition_fuzzer definition_fuzzer.cc)
add_executable(worker_fuzzer worker_fuzzer.cc ${PROJECT_SOURCE_DIR}/daemon/catalog/elf_check.cc)
foreach(fuzzer judge_fuzzer arguments_fuzzer definition_fuzzer worker_fuzzer)
  target_link_libraries(${fuzzer} PRIVATE fuzzed_plugins puzzled_frames)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
add_custom_target(fuzzers DEPENDS judge_fuzzer arguments_fuzzer definition_fuzzer worker_fuzzer)
