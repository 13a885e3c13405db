add_subdirectory(sdk)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PUZZLED_PLUGIN_DIR})
set(bundled catch-that-cow knight-moves prime-path remainder)
foreach(name IN LISTS bundled)
  puzzled_add_plugin(${name} ${name}/plugin.cc)
endforeach()
add_custom_target(bundled_plugins DEPENDS ${bundled})
