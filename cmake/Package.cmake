# The Debian package, which `cpack` makes of what `cmake --install` would install.

set(deploy ${PROJECT_SOURCE_DIR}/daemon/deploy)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME puzzled)
# Debian wants an address. This one is reserved for leading nowhere.
set(CPACK_PACKAGE_CONTACT "The puzzled project <maintainer@puzzled.invalid>"
    CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "provably shortest solutions to puzzles")
set(CPACK_PACKAGE_DESCRIPTION "A gRPC daemon that loads puzzle solvers as plugins, a client that also
replays the files of online judges, and the SDK for writing plugins.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3:any (>= 3.11), python3-grpcio, python3-protobuf")
# For writing plugins.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, libabsl-dev, libprotobuf-dev, make")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  ${deploy}/debian/conffiles ${deploy}/debian/postinst ${deploy}/debian/postrm ${deploy}/debian/prerm)
set(CPACK_PUZZLED_DEPLOY ${deploy})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
include(CPack)
