# The package with its stubs, where the host of Python rules imports it. setup.py makes a wheel.
set(package ${PROJECT_BINARY_DIR}/${PUZZLED_PRIVATE_DIR}/python)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS puzzled/*.py puzzled/*.proto puzzled/py.typed)
set(protos puzzled/v1/solver.proto puzzled/v1/plugin.proto)
list(TRANSFORM protos PREPEND ${PROJECT_SOURCE_DIR}/proto/ OUTPUT_VARIABLE proto_files)
add_custom_command(
  OUTPUT package.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/puzzled ${package}/puzzled
  COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR}/proto -I ${CMAKE_CURRENT_SOURCE_DIR}
          --python_out=${package} --pyi_out=${package} --grpc_out=${package}
          --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_python_plugin>
          ${protos} puzzled/_details.proto
  COMMAND ${CMAKE_COMMAND} -E touch package.stamp
  DEPENDS ${sources} ${proto_files}
  COMMENT "Making the Python package")
add_custom_target(puzzled_python_package ALL DEPENDS package.stamp)
