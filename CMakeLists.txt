# For FetchContent and add_subdirectory. The Makefile builds, tests and installs the whole of tenon.
cmake_minimum_required(VERSION 3.20)
project(tenon LANGUAGES C)

option(TENON_CONTRACT "Define tenon::contract, which needs libcrypto" OFF)
option(TENON_CLIENT "Define tenon::client, which also needs jansson and libcurl" OFF)

# The consumer's choice of standard and warnings is for its own code.
set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")

# With a section for each function and table, --gc-sections drops what a program does not use.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  add_compile_options(-ffunction-sections -fdata-sections)
endif()

file(GLOB_RECURSE core_sources runtime/core/*.c)
add_library(tenon STATIC ${core_sources})
target_include_directories(tenon PUBLIC runtime/include PRIVATE runtime/core)
add_library(tenon::tenon ALIAS tenon)

# It needs libc alone, and is built only for a target that links it.
file(GLOB mask_sources runtime/mask/*.c)
add_library(tenon-mask STATIC EXCLUDE_FROM_ALL ${mask_sources})
target_compile_features(tenon-mask PRIVATE c_std_11)
target_include_directories(tenon-mask PRIVATE runtime/core)
target_link_libraries(tenon-mask PUBLIC tenon)
add_library(tenon::mask ALIAS tenon-mask)

# Linux's C libraries show POSIX only when asked, while the others then hide flock and more.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(posix_flags -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64)
  add_compile_options(${posix_flags})
endif()

if(TENON_CONTRACT OR TENON_CLIENT)
  find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)
  file(GLOB contract_sources runtime/contract/*.c generated/tenon/*.c)
  add_library(tenon-contract STATIC ${contract_sources})
  target_include_directories(tenon-contract PRIVATE runtime/core generated)
  target_link_libraries(tenon-contract PUBLIC tenon PRIVATE OpenSSL::Crypto)
  add_library(tenon::contract ALIAS tenon-contract)
endif()

if(TENON_CLIENT)
  find_package(Threads REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(tenon_transport REQUIRED IMPORTED_TARGET jansson libcurl libcrypto)
  file(GLOB_RECURSE client_sources runtime/client/*.c)
  add_library(tenon-client STATIC ${client_sources})
  target_include_directories(tenon-client PRIVATE runtime/client runtime/contract runtime/core generated)
  target_link_libraries(tenon-client PUBLIC tenon-contract PRIVATE PkgConfig::tenon_transport Threads::Threads)
  add_library(tenon::client ALIAS tenon-client)
endif()

# A build needs gen alone, and so neither jansson nor libcurl. It is built while CMake configures, since
# tenon_generate asks it for names. A cross build uses the build machine's tenon.
function(tenon_build_generator program)
  file(GLOB_RECURSE sources
    generator/support/*.c generator/pattern/*.c generator/load/*.c generator/model/*.c generator/names/*.c
    generator/route/*.c generator/emit/*.c generator/driver/*.c runtime/contract/digest.c
    generator/cli/bootstrap.c generator/cli/command.c generator/cli/definition_operand.c
    generator/cli/gen_command.c generator/cli/program.c generator/cli/route_options.c)
  list(FILTER sources EXCLUDE REGEX "/driver/(joined_runtime|judge|plugin)[.]c$")
  file(GLOB_RECURSE inputs generator/* runtime/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  foreach(input IN LISTS inputs)
    if("${input}" IS_NEWER_THAN "${program}")
      file(REMOVE "${program}")
    endif()
  endforeach()
  if(EXISTS "${program}")
    return()
  endif()

  find_package(PkgConfig REQUIRED)
  pkg_check_modules(tenon_generator REQUIRED IMPORTED_TARGET yaml-0.1 libcrypto)
  set(includes generator runtime/core runtime/include)
  list(TRANSFORM includes PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  # try_compile names an object after its file alone, and several folders have a file of one name.
  set(units)
  foreach(source IN LISTS sources core_sources)
    file(RELATIVE_PATH unit "${CMAKE_CURRENT_SOURCE_DIR}" "${source}")
    string(REPLACE "/" "-" unit "${unit}")
    file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/units/${unit}" "#include \"${source}\"\n")
    list(APPEND units "${CMAKE_CURRENT_BINARY_DIR}/units/${unit}")
  endforeach()
  message(STATUS "Building tenon's generator")
  try_compile(tenon_generator_built "${CMAKE_CURRENT_BINARY_DIR}/generator" SOURCES ${units}
    CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${includes}" COMPILE_DEFINITIONS ${posix_flags} -w
    LINK_LIBRARIES PkgConfig::tenon_generator m C_STANDARD 11 COPY_FILE "${program}" OUTPUT_VARIABLE log)
  if(NOT tenon_generator_built)
    message(FATAL_ERROR "Cannot build tenon's generator:\n${log}")
  endif()
endfunction()

if(NOT CMAKE_CROSSCOMPILING AND NOT TENON_EXECUTABLE)
  set(generator "${CMAKE_CURRENT_BINARY_DIR}/tenon-bootstrap")
  tenon_build_generator("${generator}")
  add_executable(tenon::generator IMPORTED GLOBAL)
  set_target_properties(tenon::generator PROPERTIES IMPORTED_LOCATION "${generator}")
endif()

include(packaging/cmake/tenon-generate.cmake)
