# tenon_generate(TARGET DEFINITION [NAME name] [HOOKS file] [ROUTES route...] [REFS prefix=folder...] [OPEN] [SMALL])
#
# Generates a parser when the definition changes, adds it to the target, and links the core. NAME is the one that
# `tenon gen` chooses unless it is given. HOOKS is the contract's, else NAME_hooks.c in the current source folder.
cmake_policy(VERSION 3.20...3.25)

# In a cross build the generator is the build machine's.
function(_tenon_find_generator result)
  if(TARGET tenon::generator AND NOT TENON_EXECUTABLE)
    get_target_property(TENON_EXECUTABLE tenon::generator IMPORTED_LOCATION)
  else()
    find_program(TENON_EXECUTABLE tenon NO_CMAKE_FIND_ROOT_PATH DOC "The tenon that runs on the build machine")
  endif()
  if(NOT TENON_EXECUTABLE)
    message(FATAL_ERROR "No tenon runs on this machine: install one, or set TENON_EXECUTABLE")
  endif()
  set(${result} "${TENON_EXECUTABLE}" PARENT_SCOPE)
endfunction()

# CMake must know the files before the build runs gen, so it asks gen now. Further arguments are options.
function(_tenon_ask result generator definition what)
  execute_process(
    COMMAND "${generator}" gen "${definition}" -o "${CMAKE_CURRENT_SOURCE_DIR}" --print ${what} ${ARGN}
    OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE errors RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${generator} cannot read ${definition} (${status}):\n ${errors}")
  endif()
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

function(_tenon_require_c target)
  get_target_property(directory ${target} SOURCE_DIR)
  get_directory_property(has_c DIRECTORY "${directory}" DEFINITION CMAKE_C_COMPILER_LOADED)
  if(NOT has_c)
    message(FATAL_ERROR "The parser of ${target} is C: call enable_language(C) in ${directory}/CMakeLists.txt")
  endif()
endfunction()

# Properties leave the caller free to use either form of target_link_libraries.
function(_tenon_link target library)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES "${library}")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "${library}")
endfunction()

# The linker takes a member from an archive only if it is used, so a program that only parses has no routes' text.
# A library keeps the routes, for whatever links it.
function(_tenon_add_routes target step source)
  get_target_property(type ${target} TYPE)
  if(NOT type MATCHES "^(EXECUTABLE|OBJECT_LIBRARY)$")
    target_sources(${target} PRIVATE "${source}")
    return()
  endif()
  add_library(${step}_routes STATIC EXCLUDE_FROM_ALL "${source}")
  add_dependencies(${step}_routes ${step})
  target_link_libraries(${step}_routes PRIVATE tenon::tenon)
  target_compile_options(${step}_routes PRIVATE "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>")
  get_target_property(is_relocatable ${target} POSITION_INDEPENDENT_CODE)
  if(is_relocatable OR type STREQUAL "OBJECT_LIBRARY")
    set_property(TARGET ${step}_routes PROPERTY POSITION_INDEPENDENT_CODE ON)
  endif()
  _tenon_link(${target} "$<BUILD_INTERFACE:${step}_routes>")
endfunction()

function(_tenon_generate target definition)
  cmake_parse_arguments(PARSE_ARGV 2 arg "OPEN;SMALL" "NAME;HOOKS" "ROUTES;REFS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tenon_generate does not take: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  _tenon_find_generator(generator)
  _tenon_require_c(${target})
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/tenon/${target}")

  string(REGEX MATCH "#/.*$" pointer "${definition}")
  string(REGEX REPLACE "#/.*$" "" file "${definition}")
  get_filename_component(file "${file}" ABSOLUTE)
  get_source_file_property(is_generated "${file}" GENERATED)
  if(EXISTS "${file}" AND NOT is_generated)
    set(known "${file}${pointer}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  else()
    # Of a definition that the build makes, only the file's name is known.
    get_filename_component(known "${file}" NAME)
    set(known "${folder}/unmade/${known}")
    file(WRITE "${known}" "{}")
  endif()
  if(NOT arg_NAME)
    _tenon_ask(arg_NAME "${generator}" "${known}" name)
  endif()
  if(NOT arg_HOOKS)
    _tenon_ask(arg_HOOKS "${generator}" "${known}" hooks --name "${arg_NAME}")
  endif()
  get_filename_component(hooks "${arg_HOOKS}" ABSOLUTE)

  set(step "${target}_tenon_${arg_NAME}")
  if(TARGET ${step})
    message(FATAL_ERROR "${target} already has a parser called ${arg_NAME}; give ${definition} another NAME")
  endif()

  list(TRANSFORM arg_ROUTES PREPEND "--route=" OUTPUT_VARIABLE options)
  foreach(mirror IN LISTS arg_REFS)
    if(mirror MATCHES "^([^=]+)=(.+)$")
      get_filename_component(mirrored "${CMAKE_MATCH_2}" ABSOLUTE)
      set(mirror "${CMAKE_MATCH_1}=${mirrored}")
    endif()
    list(APPEND options "--refs=${mirror}")
  endforeach()
  if(arg_OPEN)
    list(APPEND options --open)
  endif()
  if(arg_SMALL)
    list(APPEND options --small)
  endif()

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
  # A command serves only the targets of its own directory, so it gets one that others can wait for.
  add_custom_target(${step} DEPENDS ${outputs})
  add_dependencies(${target} ${step})
  set_source_files_properties(${outputs} TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)

  # The hooks may not exist until gen has run, but cleaning would delete them if they were an output.
  file(CONFIGURE OUTPUT "${stem}_own_hooks.c" CONTENT "#include \"@hooks@\"\n" @ONLY)
  target_sources(${target} PRIVATE "${stem}.h" "${stem}.c" "${stem}_own_hooks.c")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  _tenon_add_routes(${target} ${step} "${stem}_routes.c")
  _tenon_link(${target} tenon::tenon)
endfunction()

# Without C, CMake would silently leave the parser uncompiled. It holds for a directory and those below it, and no
# function can enable it: hence the macros.
macro(_tenon_enable_c)
  if(NOT CMAKE_C_COMPILER_LOADED)
    enable_language(C)
  endif()
endmacro()

macro(tenon_generate)
  _tenon_enable_c()
  _tenon_generate(${ARGV})
endmacro()

_tenon_enable_c()
