file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/arch/[^/]*$")
list(APPEND sources arch/${CMAKE_SYSTEM_PROCESSOR}.cpp)
list(FILTER sources EXCLUDE REGEX "/(c_api|open_executable)\\.cpp$")
add_library(monocc_jit STATIC ${sources})
target_link_libraries(monocc_jit PUBLIC monocc_codegen Threads::Threads ${CMAKE_DL_LIBS})
target_precompile_headers(monocc_jit REUSE_FROM monocc_codegen)
# Generated code finds the runtime's functions by name, so all of them must be linked in and visible.
target_link_libraries(monocc_jit INTERFACE $<TARGET_OBJECTS:monocc_runtime> $<TARGET_OBJECTS:monocc_reflection>)
target_link_options(monocc_jit INTERFACE "LINKER:--export-dynamic-symbol=monocc_*")
# The part of LLVM that the JIT runs is kept together, so that the rest is never paged in.
set(MONOCC_LLVM_ORDER "${PROJECT_SOURCE_DIR}/profile/llvm-functions.txt")
if(CMAKE_EXE_LINKER_FLAGS MATCHES lld AND CMAKE_SHARED_LINKER_FLAGS MATCHES lld)
  target_link_options(monocc_jit INTERFACE "LINKER:--symbol-ordering-file=${MONOCC_LLVM_ORDER},--no-warn-symbol-ordering")
  set_property(TARGET monocc_jit PROPERTY INTERFACE_LINK_DEPENDS "${MONOCC_LLVM_ORDER}")
endif()
add_dependencies(monocc_jit monocc_runtime monocc_reflection)

# What an open executable links with: the runtime, the JIT and the parts of LLVM that it uses, as one object that needs only
# the C library. Merging the sections here spares each of the user's builds a hundred thousand of them.
add_library(monocc_open_executable OBJECT open_executable.cpp ../reflection/fmt_library.cpp)
target_link_libraries(monocc_open_executable PRIVATE monocc_codegen)
target_precompile_headers(monocc_open_executable REUSE_FROM monocc_codegen)
set_property(SOURCE ../reflection/fmt_library.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
execute_process(COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-config" --link-static --libfiles ${MONOCC_JIT_COMPONENTS}
                OUTPUT_VARIABLE archives OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(archives UNIX_COMMAND "${archives}")
monocc_find_target_packages(compression libz.a libzstd.a)
if(CMAKE_CROSSCOMPILING)
  list(TRANSFORM archives PREPEND "${MONOCC_TARGET_PACKAGES}")
endif()
monocc_find_toolchain_files(support libstdc++.a libgcc.a libgcc_eh.a)
list(APPEND archives ${compression} ${support})
set(whole monocc_open_executable monocc_runtime monocc_runtime_linked monocc_reflection)
set(needed monocc_jit monocc_codegen monocc_image monocc_frontend)
list(TRANSFORM whole REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
list(TRANSFORM needed REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE libraries)
# A link with -r takes no ordering file, so the script names each section.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${MONOCC_LLVM_ORDER}")
file(READ "${MONOCC_LLVM_ORDER}" functions)
string(REGEX REPLACE "([^\n]+)" "\".text.\\1\"" usual_sections "${functions}")
configure_file(open_executable.ld.in open_executable.ld @ONLY)
add_custom_command(
  OUTPUT "${MONOCC_RUNTIME_DIR}/open.o"
  COMMAND "${MONOCC_LLD}" -r --gc-sections --force-group-allocation --undefined=main
          -T "${CMAKE_CURRENT_BINARY_DIR}/open_executable.ld" -o "${MONOCC_RUNTIME_DIR}/open.o" ${objects} ${libraries} ${archives}
  DEPENDS ${whole} ${needed} ${objects} "${CMAKE_CURRENT_BINARY_DIR}/open_executable.ld"
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(monocc_open_files DEPENDS "${MONOCC_RUNTIME_DIR}/open.o")

if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_library(libmonocc SHARED c_api.cpp)
target_link_libraries(libmonocc PRIVATE monocc_jit)
target_include_directories(libmonocc INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_options(libmonocc PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" "LINKER:-z,nodelete"
                    "LINKER:--wrap=__cxa_atexit")
set_target_properties(libmonocc PROPERTIES OUTPUT_NAME monocc EXPORT_NAME monocc
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_dependencies(libmonocc monocc_runtime_files)
file(COPY include DESTINATION "${PROJECT_BINARY_DIR}")
