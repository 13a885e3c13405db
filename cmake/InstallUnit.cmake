# Installs the systemd unit `unit`, with the daemon's path in the prefix that is known only now.

cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
cmake_path(APPEND prefix bin puzzled OUTPUT_VARIABLE program)
string(REPLACE "%" "%%" program "${program}")
file(READ "${unit}" text)
string(REPLACE /usr/bin/puzzled "${program}" text "${text}")

set(installed "${prefix}/lib/systemd/system/puzzled.service")
message(STATUS "Installing: $ENV{DESTDIR}${installed}")
file(WRITE "$ENV{DESTDIR}${installed}" "${text}")
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${installed}")
