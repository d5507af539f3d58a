# For FetchContent and add_subdirectory. The Makefile builds, tests and installs the whole of tenon.
cmake_minimum_required(VERSION 3.20)
project(tenon LANGUAGES C)

option(TENON_CONTRACT "Define tenon::contract, which needs libcrypto" OFF)
option(TENON_CLIENT "Define tenon::client, which also needs jansson and libcurl" OFF)

# The consumer's choice of standard and warnings is for its own code.
set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")

file(GLOB_RECURSE core_sources runtime/core/*.c)
add_library(tenon STATIC ${core_sources})
target_include_directories(tenon PUBLIC runtime/include PRIVATE runtime/core)
add_library(tenon::tenon ALIAS tenon)

add_compile_definitions(_XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)

if(TENON_CONTRACT OR TENON_CLIENT)
  find_package(OpenSSL REQUIRED COMPONENTS Crypto)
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

# A build needs gen alone, and so neither jansson nor libcurl. A cross build uses the build machine's tenon.
if(NOT CMAKE_CROSSCOMPILING AND NOT TENON_EXECUTABLE)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(tenon_generator REQUIRED IMPORTED_TARGET yaml-0.1 libcrypto)
  file(GLOB generator_sources
    generator/support/*.c generator/pattern/*.c generator/load/*.c generator/model/*.c generator/route/*.c
    generator/emit/*.c generator/driver/*.c)
  list(FILTER generator_sources EXCLUDE REGEX "/driver/(joined_runtime|judge|plugin)[.]c$")
  add_executable(tenon-bootstrap EXCLUDE_FROM_ALL ${generator_sources} runtime/contract/digest.c
    generator/cli/bootstrap.c generator/cli/command.c generator/cli/definition_operand.c
    generator/cli/gen_command.c generator/cli/program.c generator/cli/route_options.c)
  target_include_directories(tenon-bootstrap PRIVATE generator runtime/core)
  target_link_libraries(tenon-bootstrap PRIVATE tenon PkgConfig::tenon_generator m)
  add_executable(tenon::generator ALIAS tenon-bootstrap)
endif()

include(packaging/cmake/tenon-generate.cmake)
