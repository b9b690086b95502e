# Executables that use reflection link this too, so it must not use LLVM.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(monocc_image STATIC ${sources})
target_link_libraries(monocc_image PUBLIC monocc_frontend)
target_precompile_headers(monocc_image REUSE_FROM monocc_frontend)
target_compile_options(monocc_image PRIVATE -ffunction-sections)
