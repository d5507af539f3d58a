# find_package(tenon [COMPONENTS contract client]) gives tenon_generate() and the static libraries tenon::tenon,
# tenon::contract and tenon::client. The installed tree can be moved.
include(CMakeFindDependencyMacro)

get_filename_component(_tenon_libdir "${CMAKE_CURRENT_LIST_DIR}/../.." REALPATH)
file(RELATIVE_PATH _tenon_prefix "${_tenon_built_libdir}" "${_tenon_built_prefix}")
get_filename_component(_tenon_prefix "${_tenon_libdir}/${_tenon_prefix}" ABSOLUTE)

function(_tenon_import target library)
  if(NOT TARGET ${target})
    add_library(${target} STATIC IMPORTED)
    set_target_properties(${target} PROPERTIES
      IMPORTED_LOCATION "${_tenon_libdir}/lib${library}.a"
      INTERFACE_INCLUDE_DIRECTORIES "${_tenon_prefix}/include"
      INTERFACE_LINK_LIBRARIES "${ARGN}")
  endif()
endfunction()

foreach(_tenon_component IN LISTS tenon_FIND_COMPONENTS)
  if(NOT EXISTS "${_tenon_libdir}/libtenon-${_tenon_component}.a")
    set(tenon_FOUND FALSE)
    set(tenon_NOT_FOUND_MESSAGE "The component '${_tenon_component}' is not installed in ${_tenon_libdir}")
    return()
  endif()
endforeach()

# The core is global, since tenon_generate may link it to a target of another directory.
if(NOT TARGET tenon::tenon)
  _tenon_import(tenon::tenon tenon)
  set_target_properties(tenon::tenon PROPERTIES IMPORTED_GLOBAL ON)
endif()
if("contract" IN_LIST tenon_FIND_COMPONENTS OR "client" IN_LIST tenon_FIND_COMPONENTS)
  find_dependency(OpenSSL 3.0 COMPONENTS Crypto)
  _tenon_import(tenon::contract tenon-contract tenon::tenon OpenSSL::Crypto)
endif()
if("client" IN_LIST tenon_FIND_COMPONENTS)
  find_dependency(Threads)
  find_dependency(PkgConfig)
  pkg_check_modules(tenon_transport REQUIRED IMPORTED_TARGET jansson libcurl)
  _tenon_import(tenon::client tenon-client tenon::contract PkgConfig::tenon_transport Threads::Threads)
endif()
# Any other component needs the core alone.
foreach(_tenon_component IN LISTS tenon_FIND_COMPONENTS)
  _tenon_import(tenon::${_tenon_component} tenon-${_tenon_component} tenon::tenon)
endforeach()

if(NOT CMAKE_CROSSCOMPILING AND NOT TARGET tenon::generator AND EXISTS "${_tenon_prefix}/bin/tenon")
  add_executable(tenon::generator IMPORTED GLOBAL)
  set_target_properties(tenon::generator PROPERTIES IMPORTED_LOCATION "${_tenon_prefix}/bin/tenon")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/tenon-generate.cmake")
