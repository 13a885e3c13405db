# Keeps the build short. Most of a small file's time goes on the headers of protobuf, abseil and
# gRPC, and on the templates that it shares with its neighbours.

# puzzled_compile_by_folder(TARGET... [JOIN FOLDER...])
#
# Compiles the sources of each folder as one file, and those of all the small folders named after
# JOIN as one more. So names in unnamed namespaces must differ within each. With
# -DPUZZLED_UNITY=OFF each file is compiled by itself, as an editor's tools expect.
function(puzzled_compile_by_folder)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" JOIN)
  if(NOT PUZZLED_UNITY)
    return()
  endif()
  foreach(target IN LISTS arg_UNPARSED_ARGUMENTS)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # g++ takes an included source for a header, where an unnamed namespace would be a mistake.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cc$")
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME folder)
      if(source MATCHES "/internal/([^/]+)/")  # A layer of the SDK, with its subfolders.
        set(folder ${CMAKE_MATCH_1})
      endif()
      if(folder IN_LIST arg_JOIN)
        set(folder joined)
      endif()
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${target}_${folder})
    endforeach()
  endforeach()
endfunction()

# For code that runs once a command, or a few times. It compiles in about two thirds of the time.
set(PUZZLED_COLD_CODE $<$<CONFIG:Release>:-O1>)
