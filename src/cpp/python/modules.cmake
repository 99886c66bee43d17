# The extension modules of the Python package.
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
          -X freethreading_compatible=True ${engine}.py
  DEPENDS ${engine}.py ${engine}.pxd
  VERBATIM)
python_add_library(_engine MODULE WITH_SOABI ${engine}.c)
# It is made of small functions. As one, a replay asks only once what kind each move is.
set(inline_all -finline-limit=10000 --param=large-function-growth=1000 --param=inline-unit-growth=1000)
target_compile_options(_engine PRIVATE "$<$<C_COMPILER_ID:GNU>:${inline_all}>")
install(TARGETS _engine DESTINATION canfield/_core)
