cmake_minimum_required(VERSION 3.21...3.31)
project(canfield LANGUAGES C CXX)

set(CANFIELD_BUILDS both CACHE STRING
    "both, portable, or native for only the fastest that runs on this processor")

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

find_package(Threads REQUIRED)

include(CheckCXXSourceCompiles)
include(CheckCXXSourceRuns)
set(builds portable)
if(CANFIELD_BUILDS STREQUAL "both")
  check_cxx_source_compiles("#include <cpuid.h>\nint main() { return __x86_64__; }" TARGETS_X86_64)
  if(TARGETS_X86_64)
    list(APPEND builds tuned)
  endif()
elseif(CANFIELD_BUILDS STREQUAL "native")
  check_cxx_source_runs("#include \"${PROJECT_SOURCE_DIR}/src/cpp/support/processor.h\"
                         int main() { return !canfield::runs_tuned_build(); }" RUNS_TUNED_BUILD)
  if(RUNS_TUNED_BUILD)
    set(builds tuned)
  endif()
elseif(NOT CANFIELD_BUILDS STREQUAL "portable")
  message(FATAL_ERROR "CANFIELD_BUILDS must be both, portable or native, not ${CANFIELD_BUILDS}")
endif()

# The core. Every file would spend over a second on the same headers, so all but the searches,
# which are most of the work, compile as one.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/cpp/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/cpp/python/[^/]*$")
set(searches ${sources})
list(FILTER searches INCLUDE REGEX "/search/variants/[^/]*$")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP rest)
set_source_files_properties(${searches} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set(tuned_flags -mpopcnt -msse4.2 -mlzcnt -mbmi -mbmi2)
foreach(build IN LISTS builds)
  set(core canfield_${build})
  add_library(${core} STATIC ${sources})
  set_target_properties(${core} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_include_directories(${core} PUBLIC src/cpp)
  target_link_libraries(${core} PUBLIC Threads::Threads)
  target_compile_options(${core} PUBLIC ${${build}_flags})
  # Copying a state in vector registers, just after its words were written one by one, stalls.
  target_compile_options(${core} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endforeach()

if(NOT SKBUILD)
  # Programs that need no Python. CMakePresets.json has the ways to build them.
  list(GET builds -1 build)
  foreach(source tests/native/stress.cpp bench/profile.cpp tools/fit_weights.cpp)
    get_filename_component(program ${source} NAME_WE)
    add_executable(${program} ${source})
    target_link_libraries(${program} PRIVATE canfield_${build})
  endforeach()
  return()
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

foreach(build IN LISTS builds)
  pybind11_add_module(_${build} src/cpp/python/bindings.cpp)
  target_compile_definitions(_${build} PRIVATE CANFIELD_MODULE=_${build})
  target_link_libraries(_${build} PRIVATE canfield_${build})
  # No search runs in the bindings, and optimising them fully takes twice as long.
  target_compile_options(_${build} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
  install(TARGETS _${build} DESTINATION canfield/_core)
endforeach()

python_add_library(_processor MODULE WITH_SOABI src/cpp/python/processor.cpp)
target_include_directories(_processor PRIVATE src/cpp)
install(TARGETS _processor DESTINATION canfield/_core)

# The reference engine's own source, under a second name so that the plain module stays importable.
set(engine ${CMAKE_CURRENT_BINARY_DIR}/_engine)
configure_file(src/canfield/_model/engine.py ${engine}.py COPYONLY)
configure_file(src/canfield/_model/engine.pxd ${engine}.pxd COPYONLY)
add_custom_command(
  OUTPUT ${engine}.c
  COMMAND Python::Interpreter -m cython -3 -X annotation_typing=False -X binding=False
          -X auto_pickle=False -X boundscheck=False -X wraparound=False -X cdivision=True
          ${engine}.py
  DEPENDS ${engine}.py ${engine}.pxd
  VERBATIM)
python_add_library(_engine MODULE WITH_SOABI ${engine}.c)
# It is made of small functions. As one, a replay asks only once what kind each move is.
set(inline_all -finline-limit=10000 --param=large-function-growth=1000 --param=inline-unit-growth=1000)
target_compile_options(_engine PRIVATE "$<$<C_COMPILER_ID:GNU>:${inline_all}>")
install(TARGETS _engine DESTINATION canfield/_core)
