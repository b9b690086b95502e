file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(monocc_driver STATIC ${sources})
target_link_libraries(monocc_driver PUBLIC monocc_aot monocc_jit)
target_precompile_headers(monocc_driver REUSE_FROM monocc_codegen)
set_property(SOURCE doctor_command.cpp PROPERTY COMPILE_DEFINITIONS "MONOCC_VERSION=\"${PROJECT_VERSION}\"")

add_executable(monocc main.cpp)
target_link_libraries(monocc PRIVATE monocc_driver monocc_jit)
target_link_options(monocc PRIVATE -no-pie) # Nothing to relocate at start-up.
add_dependencies(monocc monocc_runtime_files monocc_open_files monocc_gpu_math)
