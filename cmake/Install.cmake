# What `cmake --install` puts where. The build tree gets the CMake package too, so that a plugin can
# be built against either.

include(CMakePackageConfigHelpers)

install(TARGETS puzzle puzzled DESTINATION bin)
install(TARGETS puzzled-worker DESTINATION ${PUZZLED_PRIVATE_DIR})
install(TARGETS ${PUZZLED_PLUGIN_TARGETS} DESTINATION ${PUZZLED_PLUGIN_DIR})
install(DIRECTORY proto/puzzled DESTINATION share/puzzled/proto)
install(FILES LICENSE DESTINATION share/doc/puzzled)

install(TARGETS puzzled_sdk EXPORT Puzzled DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY plugins/sdk/puzzled DESTINATION include
        FILES_MATCHING PATTERN "*.h" PATTERN "methods" EXCLUDE)

set(package lib/cmake/Puzzled)
write_basic_package_version_file(${package}/PuzzledConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
set(package_files ${PROJECT_BINARY_DIR}/${package}/PuzzledConfigVersion.cmake)
foreach(file PuzzledConfig.cmake PuzzledPlugin.cmake plugin.map)
  configure_file(cmake/${file} ${package}/${file} COPYONLY)
  list(APPEND package_files cmake/${file})
endforeach()
export(EXPORT Puzzled NAMESPACE Puzzled:: FILE ${PROJECT_BINARY_DIR}/${package}/PuzzledTargets.cmake)
install(EXPORT Puzzled NAMESPACE Puzzled:: FILE PuzzledTargets.cmake DESTINATION ${package})
install(FILES ${package_files} DESTINATION ${package})
