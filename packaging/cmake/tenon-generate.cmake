# tenon_generate(TARGET DEFINITION... [NAME name] [HOOKS file] [ROUTES route...] [REFS prefix=folder...]
#                [ENTRIES key...] [ALL] [OPEN] [SMALL])
#
# Generates a module when a definition changes, adds it to the target, and links the core. NAME is the one that
# `tenon gen` chooses unless it is given. HOOKS is the definition's, else NAME_hooks.c in the current source folder.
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
function(_tenon_ask result generator definitions what)
  execute_process(
    COMMAND "${generator}" gen ${definitions} -o "${CMAKE_CURRENT_SOURCE_DIR}" --print ${what} ${ARGN}
    OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE errors RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${generator} cannot read ${definitions} (${status}):\n ${errors}")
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

# Appends to three lists of the caller's: the file, gen's operand, and what can be read of that now.
function(_tenon_add_definition definition folder)
  set(fragment "")
  get_filename_component(file "${definition}" ABSOLUTE)
  if(NOT EXISTS "${file}")
    string(REGEX MATCH "#(/.*|[^/]*)$" fragment "${definition}")
    string(REGEX REPLACE "#(/.*|[^/]*)$" "" file "${definition}")
    get_filename_component(file "${file}" ABSOLUTE)
  endif()
  get_source_file_property(is_generated "${file}" GENERATED)
  if(EXISTS "${file}" AND NOT is_generated)
    set(readable "${file}${fragment}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  else()
    # Of a definition that the build makes, only the file's name is known.
    get_filename_component(readable "${file}" NAME)
    set(readable "${folder}/unmade/${readable}")
    file(WRITE "${readable}" "{}")
  endif()
  set(files ${files} "${file}" PARENT_SCOPE)
  set(operands ${operands} "${file}${fragment}" PARENT_SCOPE)
  set(known ${known} "${readable}" PARENT_SCOPE)
endfunction()

function(_tenon_generate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL;OPEN;SMALL" "NAME;HOOKS" "ROUTES;REFS;ENTRIES")
  list(LENGTH arg_UNPARSED_ARGUMENTS count)
  if(count EQUAL 0 OR (count GREATER 1 AND NOT arg_NAME))
    message(FATAL_ERROR "tenon_generate takes one definition, or several and a NAME, not: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  _tenon_find_generator(generator)
  _tenon_require_c(${target})
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/tenon/${target}")

  set(files "")
  set(operands "")
  set(known "")
  foreach(definition IN LISTS arg_UNPARSED_ARGUMENTS)
    _tenon_add_definition("${definition}" "${folder}")
  endforeach()
  if(NOT arg_NAME)
    _tenon_ask(arg_NAME "${generator}" "${known}" name)
  endif()
  if(NOT arg_HOOKS)
    _tenon_ask(arg_HOOKS "${generator}" "${known}" hooks --name "${arg_NAME}")
  endif()
  get_filename_component(hooks "${arg_HOOKS}" ABSOLUTE)

  set(step "${target}_tenon_${arg_NAME}")
  if(TARGET ${step})
    message(FATAL_ERROR "${target} already has a parser called ${arg_NAME}; give ${operands} another NAME")
  endif()

  list(TRANSFORM arg_ROUTES PREPEND "--route=" OUTPUT_VARIABLE options)
  foreach(mirror IN LISTS arg_REFS)
    if(mirror MATCHES "^([^=]+)=(.+)$")
      get_filename_component(mirrored "${CMAKE_MATCH_2}" ABSOLUTE)
      set(mirror "${CMAKE_MATCH_1}=${mirrored}")
    endif()
    list(APPEND options "--refs=${mirror}")
  endforeach()
  foreach(key IN LISTS arg_ENTRIES)
    list(APPEND options "--entry=${key}")
  endforeach()
  if(arg_ALL)
    list(APPEND options --all)
  endif()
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
    COMMAND "${generator}" gen ${operands} -o "${folder}" --name "${arg_NAME}" --hooks "${hooks}"
            --depfile "${stem}.d" ${options}
    COMMAND "${CMAKE_COMMAND}" -E touch ${outputs}
    DEPENDS ${files} "${generator}"
    DEPFILE "${stem}.d"
    COMMENT "Generating ${arg_NAME}.h and ${arg_NAME}.c"
    VERBATIM)
  # A command serves only the targets of its own directory, so it gets one that others can wait for.
  add_custom_target(${step} DEPENDS ${outputs})
  add_dependencies(${target} ${step})
  set_source_files_properties(${outputs} TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
  # So that a linker which collects sections can drop the entries that nothing calls.
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    set_source_files_properties(${outputs} TARGET_DIRECTORY ${target}
      PROPERTIES COMPILE_OPTIONS "-ffunction-sections;-fdata-sections")
  endif()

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
