# What `cmake --install` puts where. The build tree gets the CMake package too, so that a plugin can
# be built against either.

include(CMakePackageConfigHelpers)

install(TARGETS puzzle puzzled DESTINATION bin)
install(TARGETS puzzled-worker DESTINATION ${PUZZLED_PRIVATE_DIR})
install(TARGETS ${PUZZLED_PLUGIN_TARGETS} DESTINATION ${PUZZLED_PLUGIN_DIR})
install(DIRECTORY ${PROJECT_BINARY_DIR}/${PUZZLED_PRIVATE_DIR}/python DESTINATION ${PUZZLED_PRIVATE_DIR}
        PATTERN __pycache__ EXCLUDE)
add_dependencies(product puzzled_python_package)
if(TARGET python-host-plugin)
  install(TARGETS python-host-plugin DESTINATION ${PUZZLED_PRIVATE_DIR})
  add_dependencies(product python-host-plugin)
endif()
install(DIRECTORY client/web/page/ DESTINATION ${PUZZLED_PAGE_DIR})
install(DIRECTORY proto/puzzled DESTINATION share/puzzled/proto)
# What `puzzle export` compiles.
install(FILES CMakeLists.txt LICENSE DESTINATION ${PUZZLED_SOURCES_DIR})
install(DIRECTORY cmake common plugins proto DESTINATION ${PUZZLED_SOURCES_DIR} PATTERN *.sh EXCLUDE)
install(DIRECTORY daemon/relay daemon/report daemon/wasm DESTINATION ${PUZZLED_SOURCES_DIR}/daemon)
install(FILES client/package.json DESTINATION ${PUZZLED_SOURCES_DIR}/client)
install(DIRECTORY client/export DESTINATION ${PUZZLED_SOURCES_DIR}/client USE_SOURCE_PERMISSIONS)
install(DIRECTORY client/web/page DESTINATION ${PUZZLED_SOURCES_DIR}/client/web)
install(FILES CHANGELOG.md LICENSE README.md DESTINATION share/doc/puzzled)
install(DIRECTORY docs DESTINATION share/doc/puzzled)
# What the manual links to.
install(DIRECTORY proto/puzzled DESTINATION share/doc/puzzled/proto)
install(DIRECTORY plugins/sdk/puzzled DESTINATION share/doc/puzzled/plugins/sdk
        FILES_MATCHING PATTERN "*.h" PATTERN internal EXCLUDE)
install(FILES tests/released/countdown.c DESTINATION share/doc/puzzled/tests/released)
install(DIRECTORY daemon/deploy DESTINATION share/doc/puzzled/daemon PATTERN debian EXCLUDE)
install(DIRECTORY client/examples DESTINATION share/doc/puzzled/client USE_SOURCE_PERMISSIONS
        PATTERN node_modules EXCLUDE)
install(FILES client/cli/completion.bash DESTINATION share/bash-completion/completions RENAME puzzle)
install(CODE "set(unit [[${PROJECT_SOURCE_DIR}/daemon/deploy/puzzled.service]])")
install(SCRIPT cmake/InstallUnit.cmake)

function(puzzled_add_man_page program section summary)
  set(page ${PROJECT_BINARY_DIR}/${program}.${section})
  add_custom_command(
    OUTPUT ${page}
    COMMAND sh ${PROJECT_SOURCE_DIR}/cmake/man-page.sh $<TARGET_FILE:${program}> ${section}
            ${summary} ${page}
    DEPENDS ${program} cmake/man-page.sh
    VERBATIM)
  add_custom_target(${program}-man ALL DEPENDS ${page})
  add_dependencies(product ${program}-man)
  install(FILES ${page} DESTINATION share/man/man${section})
endfunction()
puzzled_add_man_page(puzzle 1 "find provably shortest solutions to puzzles")
puzzled_add_man_page(puzzled 8 "serve puzzle solvers over gRPC")

install(TARGETS puzzled_engine puzzled_sdk EXPORT Puzzled DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY plugins/sdk/puzzled DESTINATION include
        FILES_MATCHING PATTERN "*.h" REGEX "/internal/(count|replay|play|judge|generate|laws|methods)$" EXCLUDE
        REGEX "/internal/permutes/model\\.h$" EXCLUDE)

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
