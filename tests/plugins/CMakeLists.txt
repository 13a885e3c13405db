puzzled_add_plugin(bender bender.cc)
puzzled_add_plugin(cheat cheat.cc)
puzzled_add_plugin(gambler gambler.cc)
puzzled_add_plugin(liar liar.cc)
puzzled_add_plugin(rogue rogue.cc)
puzzled_add_plugin(toll toll.cc)
puzzled_add_plugin(tubes tubes.cc)

function(puzzled_add_c_plugin name source)
  add_library(${name} MODULE ${source})
  set_target_properties(${name} PROPERTIES PREFIX "" C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(${name} PRIVATE -pedantic)
  set(c_plugins ${c_plugins} ${name} PARENT_SCOPE)
endfunction()

# It has its own copy of the ABI's tables, so it gets no include path.
puzzled_add_c_plugin(countdown ../released/countdown.c)

foreach(fault IN ITEMS BABBLER NO_ENTRY OTHER_ABI MISSING_LIBRARY CRASHES HANGS BAD_EXAMPLE)
  string(TOLOWER ${fault} name)
  puzzled_add_c_plugin(${name} faulty.c)
  target_compile_definitions(${name} PRIVATE FAULT=${fault} NAME="${name}")
  target_link_libraries(${name} PRIVATE puzzled_abi)
endforeach()

add_library(elsewhere SHARED ../released/countdown.c)
target_link_libraries(missing_library PRIVATE elsewhere)
target_link_options(missing_library PRIVATE LINKER:--no-as-needed)
set_target_properties(missing_library PROPERTIES SKIP_BUILD_RPATH ON)

add_custom_target(test_plugins
  DEPENDS bender-plugin cheat-plugin gambler-plugin liar-plugin rogue-plugin toll-plugin tubes-plugin
          ${c_plugins})
