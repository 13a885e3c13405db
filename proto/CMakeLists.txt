set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

foreach(name solver call_context plugin)
  set(stem ${generated}/puzzled/v1/${name})
  set(outputs ${stem}.pb.h ${stem}.pb.cc)
  set(grpc_options)
  if(NOT EMSCRIPTEN)
    list(APPEND outputs ${stem}.grpc.pb.h ${stem}.grpc.pb.cc)
    set(grpc_options --grpc_out=${generated} --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
  endif()
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND protobuf::protoc --proto_path=. --cpp_out=${generated} ${grpc_options} puzzled/v1/${name}.proto
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS puzzled/v1/${name}.proto
    COMMENT "Generating code for ${name}.proto")
  list(APPEND headers ${stem}.pb.h)
endforeach()
add_custom_target(puzzled_generated DEPENDS ${headers})

add_library(puzzled_proto_headers INTERFACE)
target_include_directories(puzzled_proto_headers SYSTEM INTERFACE ${generated})
add_dependencies(puzzled_proto_headers puzzled_generated)

# Objects rather than a library, because plugins and programs link protobuf differently.
add_library(puzzled_messages OBJECT
  ${generated}/puzzled/v1/solver.pb.cc ${generated}/puzzled/v1/call_context.pb.cc)
target_link_libraries(puzzled_messages PRIVATE puzzled_proto_headers ${puzzled_plugin_libraries})
target_compile_options(puzzled_messages PRIVATE -w)
if(EMSCRIPTEN)
  target_compile_options(puzzled_messages PRIVATE ${PUZZLED_COLD_CODE})
  return()
endif()

add_library(puzzled_rpc STATIC
  $<TARGET_OBJECTS:puzzled_messages>
  ${generated}/puzzled/v1/plugin.pb.cc
  ${generated}/puzzled/v1/plugin.grpc.pb.cc
  ${generated}/puzzled/v1/solver.grpc.pb.cc)
target_link_libraries(puzzled_rpc PUBLIC puzzled_proto_headers ${puzzled_program_libraries})
target_compile_options(puzzled_rpc PRIVATE -w ${PUZZLED_COLD_CODE})
puzzled_compile_by_folder(puzzled_rpc)
