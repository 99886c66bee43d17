# The C library, and the files by which CMake and pkg-config find it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

file(GLOB c_sources CONFIGURE_DEPENDS src/cpp/c/*.cpp)
if(WIN32)
  set(exported "__declspec(dllexport)")
else()
  set(exported "[[gnu::visibility(\"default\")]]")
endif()

foreach(build IN LISTS builds)
  add_library(canfield_c_${build} OBJECT EXCLUDE_FROM_ALL ${c_sources})
  set_target_properties(canfield_c_${build} PROPERTIES UNITY_BUILD ON)
  target_include_directories(canfield_c_${build} PUBLIC src/c)
  target_compile_definitions(canfield_c_${build} PRIVATE "CANFIELD_API=${exported}")
  target_link_libraries(canfield_c_${build} PRIVATE canfield_${build})
endforeach()

function(add_c_library target build)
  add_library(${target} SHARED)
  target_link_libraries(${target} PRIVATE canfield_c_${build} canfield_${build})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME canfield SOVERSION 0)
  # The standard library's templates would be exported too.
  if(APPLE)
    target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_canfield_*")
  elseif(UNIX)
    target_link_options(${target} PRIVATE
                        "LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/c/exports.map")
  endif()
endfunction()

list(GET builds 0 build)
add_c_library(canfield ${build})
add_library(canfield::canfield ALIAS canfield)
target_include_directories(canfield INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/c>)
install(TARGETS canfield EXPORT canfield INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES src/c/canfield.h TYPE INCLUDE)

# glibc loads a library from this folder instead, if the processor has the tuned build's instructions.
if(builds STREQUAL "portable;tuned" AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TARGETS_ARM)
  set(folder glibc-hwcaps/x86-64-v3)
  add_c_library(canfield_for_bmi2 tuned)
  set_target_properties(canfield_for_bmi2 PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder})
  install(TARGETS canfield_for_bmi2
          LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/${folder} NAMELINK_SKIP)
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/canfield)
install(EXPORT canfield NAMESPACE canfield:: FILE canfield-config.cmake DESTINATION ${package})
write_basic_package_version_file(canfield-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/canfield-config-version.cmake DESTINATION ${package})

# Its paths are relative, so that the installed folder may be moved.
file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(src/c/canfield.pc.in canfield.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/canfield.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
