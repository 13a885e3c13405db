add_subdirectory(sdk)
add_subdirectory(python)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PUZZLED_PLUGIN_DIR})
foreach(name IN LISTS PUZZLED_BUNDLED_PLUGINS)
  puzzled_add_plugin(${name} ${name}/plugin.cc)
endforeach()

# These have no tag Permutes, so `./dev run` need not wait for that part of the SDK.
if(NOT EMSCRIPTEN)
  foreach(name catch-that-cow hanoi klotski knight-moves prime-path remainder rush-hour water-jugs water-sort)
    set_property(TARGET ${name}-plugin PROPERTY LINK_LIBRARIES puzzled_engine)
  endforeach()
endif()

# What the readers of several puzzles share. A plugin keeps only what it uses.
add_library(puzzled_reading STATIC reading/csv.cc reading/cube_stickers.cc reading/json.cc)
target_include_directories(puzzled_reading SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(puzzled_reading PUBLIC Puzzled::sdk nlohmann_json::nlohmann_json
                      PRIVATE ${CSV_LIBRARY})
target_compile_options(puzzled_reading PRIVATE ${PUZZLED_COLD_CODE})
target_link_libraries(pocket-cube-plugin PRIVATE puzzled_reading)
target_link_libraries(twisty-plugin PRIVATE puzzled_reading)

# All the readers, for the tests and the fuzzers.
add_library(puzzled_readers INTERFACE)
target_link_libraries(puzzled_readers INTERFACE puzzled_reading)

# A puzzle's reader, and any other code that needs no templates, is compiled apart from its rules, so
# that those stay quick to build.
function(puzzled_add_reader name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  list(TRANSFORM arg_SOURCES PREPEND ${name}/)
  add_library(${name}-reader STATIC ${arg_SOURCES})
  target_link_libraries(${name}-reader PUBLIC puzzled_reading ${arg_LIBRARIES})
  puzzled_compile_by_folder(${name}-reader)
  target_link_libraries(${name}-plugin PRIVATE ${name}-reader)
  target_link_libraries(puzzled_readers INTERFACE ${name}-reader)
endfunction()

puzzled_add_reader(graph LIBRARIES PkgConfig::utf8proc SOURCES
  columns.cc decimal.cc edge_list.cc edge_list_builder.cc edge_table.cc edge_words.cc
  names.cc read_dimacs.cc read_edge_lines.cc read_edges.cc read_json_edges.cc)
puzzled_add_reader(grid SOURCES rows.cc written_map.cc)
puzzled_add_reader(sokoban LIBRARIES PkgConfig::expat SOURCES
  collection.cc corrals.cc deadlocks.cc floor.cc long_pushes.cc notes.cc progress.cc
  region_counter.cc routes.cc runs.cc slc_finder.cc sok_finder.cc unpacking.cc)
puzzled_add_reader(word-ladder LIBRARIES PkgConfig::utf8proc SOURCES entries.cc)
puzzled_compile_by_folder(puzzled_reading)
