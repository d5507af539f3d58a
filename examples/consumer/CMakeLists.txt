cmake_minimum_required(VERSION 3.20)
project(triage LANGUAGES C)

set(TENON_GIT_URL "" CACHE STRING "Fetch tenon from here, in place of an installed one")
set(TENON_GIT_TAG main CACHE STRING "The tag or commit to fetch")

if(TENON_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(tenon GIT_REPOSITORY "${TENON_GIT_URL}" GIT_TAG "${TENON_GIT_TAG}")
  FetchContent_MakeAvailable(tenon)
else()
  find_package(tenon 0.1 REQUIRED)
endif()

add_executable(triage main.c)
tenon_generate(triage schemas/ticket.yaml)
