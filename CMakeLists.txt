cmake_minimum_required(VERSION 3.21...3.31)
file(STRINGS src/canfield/_support/__init__.py version REGEX "^VERSION")
string(REGEX MATCH "[0-9]+[.][0-9]+[.][0-9]+" version "${version}")
project(canfield VERSION ${version} LANGUAGES C CXX)

set(CANFIELD_BUILDS both CACHE STRING
    "both, portable, or native for only the fastest that runs on this processor")
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Hidden symbols also keep each module from borrowing the other build's copy of a function.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# Link-time optimisation slows the build and gains nothing: each search is one translation unit.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)

# GCC would stop again and again to collect garbage that a small machine has room for.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)

if(MSVC)
  # The searches have many sections, and the tables are worked out while compiling.
  add_compile_options(/bigobj /utf-8 $<$<CXX_COMPILER_ID:MSVC>:/constexpr:steps20000000>)
elseif(MINGW)
  add_compile_options(-Wa,-mbig-obj)
  add_link_options(-static)  # Windows has no runtime of MinGW's
endif()

find_package(Threads REQUIRED)

# The tuned build's instructions, which support/processor.h looks for when it runs.
include(CheckCXXSourceCompiles)
include(CheckCXXSourceRuns)
set(processor "#include \"${PROJECT_SOURCE_DIR}/src/cpp/support/processor.h\"\n")
check_cxx_source_compiles("int main() { return __aarch64__; }" TARGETS_ARM)
if(TARGETS_ARM)
  set(tuned_flags -march=armv8-a+crc)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  set(tuned_flags /arch:AVX2)
else()
  set(tuned_flags -mpopcnt -msse4.2 -mlzcnt -mbmi -mbmi2)
endif()

set(builds portable)
if(CANFIELD_BUILDS STREQUAL "both")
  check_cxx_source_compiles("${processor} int main() { return CANFIELD_HAS_TUNED_BUILD; }"
                            HAS_TUNED_BUILD)
  if(HAS_TUNED_BUILD)
    list(APPEND builds tuned)
  endif()
elseif(CANFIELD_BUILDS STREQUAL "native")
  check_cxx_source_runs("${processor} int main() { return !canfield::runs_tuned_build(); }"
                        RUNS_TUNED_BUILD)
  if(RUNS_TUNED_BUILD)
    set(builds tuned)
  endif()
elseif(NOT CANFIELD_BUILDS STREQUAL "portable")
  message(FATAL_ERROR "CANFIELD_BUILDS must be both, portable or native, not ${CANFIELD_BUILDS}")
endif()

# The core. Every file would spend over a second on the same headers, so all but the searches,
# which are most of the work, compile as one.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/cpp/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/cpp/(c|python)/[^/]*$")
set(searches ${sources})
list(FILTER searches INCLUDE REGEX "/search/variants/[^/]*$")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP rest)
set_source_files_properties(${searches} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
foreach(build IN LISTS builds)
  set(core canfield_${build})
  add_library(${core} STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${core} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_include_directories(${core} PUBLIC src/cpp)
  target_link_libraries(${core} PUBLIC Threads::Threads)
  target_compile_options(${core} PUBLIC ${${build}_flags})
  # Copying a state in vector registers, just after its words were written one by one, stalls.
  target_compile_options(${core} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endforeach()

if(SKBUILD)
  include(src/cpp/python/modules.cmake)
  return()
endif()
include(src/c/library.cmake)

# Programs for working on the core. CMakePresets.json has the ways to build them.
if(PROJECT_IS_TOP_LEVEL)
  list(GET builds -1 build)
  foreach(source tests/native/stress.cpp tests/native/fuzz_c.cpp bench/profile.cpp
                 tools/fit_weights.cpp)
    get_filename_component(program ${source} NAME_WE)
    add_executable(${program} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${program} PRIVATE canfield_${build})
  endforeach()
  target_link_libraries(fuzz_c PRIVATE canfield_c_${build})
endif()
