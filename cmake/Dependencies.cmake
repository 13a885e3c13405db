# Finds the libraries, and defines two sets of them:
#
#   puzzled_plugin_libraries   protobuf and abseil, shared, for plugins
#   puzzled_program_libraries  those and gRPC, for the daemon and the client

find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
# Debian 12 has no config file for protobuf; releases that have one need it.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf REQUIRED)
endif()
find_package(gRPC CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/multiprecision/cpp_int.hpp REQUIRED)
find_package(PkgConfig REQUIRED)
# Its CMake package would ask for libcurl too, which only its push client needs.
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(libseccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_package(ZLIB REQUIRED)
find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATHS /usr/share/grpc-proto REQUIRED)

include(${CMAKE_CURRENT_LIST_DIR}/PluginLibraries.cmake)

# Sets `result` to gRPC, protobuf and abseil as archives, or to nothing if one is missing. Loading
# their 60 shared libraries takes longer than a small replay does. TLS and the other system
# libraries stay shared, so that they get security updates.
function(puzzled_find_static_grpc result)
  set(${result} "" PARENT_SCOPE)
  # pkg_check_modules would ask 16 questions, and each takes a second with so many packages.
  execute_process(
    COMMAND ${PKG_CONFIG_EXECUTABLE} --static --libs grpc++ protobuf absl_flat_hash_map absl_statusor
    OUTPUT_VARIABLE flags RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    return()
  endif()
  string(REGEX MATCHALL "(^| )-l[^ \n]+" names "${flags}")
  list(TRANSFORM names REPLACE "^ ?-l" "")
  list(REMOVE_DUPLICATES names)
  get_target_property(grpc_library gRPC::grpc++ LOCATION)
  cmake_path(GET grpc_library PARENT_PATH folder)
  foreach(name IN LISTS names)
    if(NOT name MATCHES "^(grpc|gpr|upb|address_sorting|protobuf|absl_)")
      list(APPEND shared ${name})
      continue()
    endif()
    unset(archive)
    find_library(archive lib${name}.a PATHS ${folder} NO_DEFAULT_PATH NO_CACHE)
    if(NOT archive)
      return()
    endif()
    list(APPEND archives ${archive})
  endforeach()
  list(JOIN archives "," archives)
  set(${result} "$<LINK_GROUP:RESCAN,${archives}>" ${shared} PARENT_SCOPE)
endfunction()

if(PUZZLED_STATIC_GRPC)
  puzzled_find_static_grpc(puzzled_program_libraries)
endif()
if(NOT puzzled_program_libraries)
  set(puzzled_program_libraries gRPC::grpc++ ${puzzled_plugin_libraries})
endif()
list(APPEND puzzled_program_libraries Threads::Threads)

# Fewer relocations to read at each start.
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:-z,pack-relative-relocs,--fatal-warnings PUZZLED_PACKS_RELOCATIONS)
if(PUZZLED_PACKS_RELOCATIONS)
  list(APPEND puzzled_program_libraries -Wl,-z,pack-relative-relocs)
endif()
