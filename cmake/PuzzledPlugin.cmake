# puzzled_add_plugin(NAME SOURCE...)
#
# Builds NAME.so from a puzzle's rules. The target is NAME-plugin, since CMake keeps names such as
# `all` for itself.
function(puzzled_add_plugin name)
  add_library(${name}-plugin MODULE ${ARGN})
  target_link_libraries(${name}-plugin PRIVATE Puzzled::sdk)
  set_target_properties(${name}-plugin PROPERTIES
    OUTPUT_NAME ${name} PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Export the entry point alone, and find missing symbols now rather than when the daemon loads it.
  target_link_options(${name}-plugin PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map"
    LINKER:--no-undefined LINKER:--as-needed)
endfunction()
