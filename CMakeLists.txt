cmake_minimum_required(VERSION 3.20...3.31)
project(canfield LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# Link-time optimisation slows the build and gains nothing: each search is one translation unit.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB_RECURSE sources src/cpp/*.cpp)

function(add_core name)
  pybind11_add_module(${name} ${sources})
  target_compile_definitions(${name} PRIVATE CANFIELD_MODULE=${name})
  target_include_directories(${name} PRIVATE src/cpp)
  target_compile_options(${name} PRIVATE ${ARGN})
  # Copying a state in vector registers, just after its words were written one by one, stalls.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
  target_link_libraries(${name} PRIVATE Threads::Threads)
  install(TARGETS ${name} DESTINATION canfield)
endfunction()

# The portable build runs on any processor, and tells Python whether the tuned one would too.
find_package(Threads REQUIRED)
add_core(_core_portable)
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#include <cpuid.h>\nint main() { return __x86_64__; }" TARGETS_X86_64)
if(TARGETS_X86_64)
  add_core(_core_tuned -mpopcnt -msse4.2 -mlzcnt -mbmi -mbmi2)
  target_compile_definitions(_core_portable PRIVATE CANFIELD_HAS_TUNED_BUILD)
endif()

# The reference engine's own source, under a second name so that the plain module stays importable.
set(engine ${CMAKE_CURRENT_BINARY_DIR}/_engine_compiled)
configure_file(src/canfield/_engine.py ${engine}.py COPYONLY)
configure_file(src/canfield/_engine.pxd ${engine}.pxd COPYONLY)
add_custom_command(
  OUTPUT ${engine}.c
  COMMAND Python::Interpreter -m cython -3 -X annotation_typing=False ${engine}.py
  DEPENDS ${engine}.py ${engine}.pxd
  VERBATIM)
python_add_library(_engine_compiled MODULE WITH_SOABI ${engine}.c)
install(TARGETS _engine_compiled DESTINATION canfield)
