# tenon_generate(TARGET DEFINITION [NAME name] [HOOKS file] [ROUTES route...] [OPEN] [SMALL])
#
# Generates a parser when the definition changes, adds it to the target, and links the core. NAME is the
# definition's stem unless it is given. HOOKS is NAME_hooks.c in the current source folder unless it is given.
cmake_policy(VERSION 3.20...3.25)

# In a cross build the generator is the build machine's.
function(tenon_find_generator)
  find_program(TENON_EXECUTABLE tenon NO_CMAKE_FIND_ROOT_PATH DOC "The tenon that runs on the build machine")
  if(NOT TENON_EXECUTABLE)
    message(FATAL_ERROR "No tenon runs on this machine: install one, or set TENON_EXECUTABLE")
  endif()
endfunction()

function(tenon_generate target definition)
  cmake_parse_arguments(PARSE_ARGV 2 arg "OPEN;SMALL" "NAME;HOOKS" "ROUTES")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tenon_generate does not take: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(TENON_EXECUTABLE OR NOT TARGET tenon::generator)
    tenon_find_generator()
    set(generator "${TENON_EXECUTABLE}")
  else()
    set(generator tenon::generator)
  endif()

  string(REGEX MATCH "#/.*$" pointer "${definition}")
  string(REGEX REPLACE "#/.*$" "" file "${definition}")
  get_filename_component(file "${file}" ABSOLUTE)
  if(NOT arg_NAME)
    get_filename_component(arg_NAME "${file}" NAME_WE)
    string(MAKE_C_IDENTIFIER "${arg_NAME}" arg_NAME)
  endif()
  if(NOT arg_HOOKS)
    set(arg_HOOKS "${arg_NAME}_hooks.c")
  endif()
  get_filename_component(hooks "${arg_HOOKS}" ABSOLUTE)

  list(TRANSFORM arg_ROUTES PREPEND "--route=" OUTPUT_VARIABLE options)
  if(arg_OPEN)
    list(APPEND options --open)
  endif()
  if(arg_SMALL)
    list(APPEND options --small)
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/tenon/${target}")
  set(stem "${folder}/${arg_NAME}")
  set(outputs "${stem}.h" "${stem}.c" "${stem}_routes.c")
  # gen leaves an unchanged file alone, so each is touched: else Make would run it again in every build.
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND "${generator}" gen "${file}${pointer}" -o "${folder}" --name "${arg_NAME}" --hooks "${hooks}"
            --depfile "${stem}.d" ${options}
    COMMAND "${CMAKE_COMMAND}" -E touch ${outputs}
    DEPENDS "${file}" "${generator}"
    DEPFILE "${stem}.d"
    COMMENT "Generating ${arg_NAME}.h and ${arg_NAME}.c"
    VERBATIM)

  # The hooks may not exist until gen has run, but cleaning would delete them if they were an output.
  file(CONFIGURE OUTPUT "${stem}_own_hooks.c" CONTENT "#include \"@hooks@\"\n" @ONLY)
  target_sources(${target} PRIVATE ${outputs} "${stem}_own_hooks.c")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  # Properties leave the caller free to use either form of target_link_libraries.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES tenon::tenon)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES tenon::tenon)
endfunction()
