cmake_minimum_required(VERSION 3.25)
project(Puzzled VERSION 0.3.0 DESCRIPTION "Provably shortest solutions to puzzles" LANGUAGES C CXX)

option(BUILD_TESTING "Build the tests and benchmarks" ON)
option(PUZZLED_STATIC_GRPC "Link gRPC statically where possible, so that programs start sooner" ON)
option(PUZZLED_UNITY "Compile the sources of a folder together, which takes half the time" ON)
option(PUZZLED_WERROR "Treat warnings as errors" OFF)
set(PUZZLED_SANITIZE "" CACHE STRING "The value for -fsanitize, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${PUZZLED_WERROR}>:-Werror>)

if(PUZZLED_SANITIZE)
  add_compile_options(-fsanitize=${PUZZLED_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${PUZZLED_SANITIZE})
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
  if(PUZZLED_SANITIZE MATCHES undefined AND NOT PUZZLED_SANITIZE MATCHES fuzzer)
    # This check opens a pipe, which --sandbox forbids. The fuzzers have no sandbox, and keep it.
    add_compile_options(-fno-sanitize=vptr)
  elseif(PUZZLED_SANITIZE STREQUAL thread)
    # With GCC's macro, protobuf's headers give a map two fields that its built library lacks.
    add_compile_options(-U__SANITIZE_THREAD__ -D_GLIBCXX_TSAN=1)
  endif()
endif()

# The build tree is laid out as an installation is, and the programs find each other by these
# relative paths (see common/installation.h).
set(PUZZLED_PRIVATE_DIR lib/puzzled)
set(PUZZLED_PLUGIN_DIR ${PUZZLED_PRIVATE_DIR}/plugins)
set(PUZZLED_PAGE_DIR share/puzzled/page)
set(PUZZLED_SOURCES_DIR share/puzzled/source)  # What `puzzle export` compiles.

include(cmake/BuildTime.cmake)
include_directories(${PROJECT_SOURCE_DIR})

set(PUZZLED_BUNDLED_PLUGINS
  catch-that-cow graph grid hanoi klotski knight-moves pocket-cube prime-path remainder rush-hour
  sliding-tiles sokoban twisty water-jugs water-sort word-ladder)
list(TRANSFORM PUZZLED_BUNDLED_PLUGINS APPEND -plugin OUTPUT_VARIABLE PUZZLED_PLUGIN_TARGETS)

if(EMSCRIPTEN)
  include(cmake/WebAssembly.cmake)
  return()
endif()

set(PUZZLED_PLATFORM linux)
include(cmake/Dependencies.cmake)
include(cmake/PuzzledPlugin.cmake)
add_subdirectory(proto)
add_subdirectory(common)
add_subdirectory(plugins)
add_subdirectory(daemon)
add_subdirectory(client)
add_custom_target(product DEPENDS puzzle puzzled puzzled-worker ${PUZZLED_PLUGIN_TARGETS})
include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
