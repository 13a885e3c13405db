add_subdirectory(sdk)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PUZZLED_PLUGIN_DIR})
foreach(name IN LISTS PUZZLED_BUNDLED_PLUGINS)
  puzzled_add_plugin(${name} ${name}/plugin.cc)
endforeach()
target_link_libraries(word-ladder-plugin PRIVATE PkgConfig::utf8proc)
