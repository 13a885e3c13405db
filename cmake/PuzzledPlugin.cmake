# puzzled_add_plugin(NAME SOURCE...)
#
# Builds NAME.so from a puzzle's rules. The target is called NAME.
function(puzzled_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE Puzzled::sdk)
  set_target_properties(${name} PROPERTIES
    PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Export the entry point alone, and find missing symbols now rather than when the daemon loads it.
  target_link_options(${name} PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map"
    LINKER:--no-undefined LINKER:--as-needed)
endfunction()
