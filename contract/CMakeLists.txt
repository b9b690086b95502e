add_executable(declare-helpers tools/declare_helpers.cpp)
target_link_libraries(declare-helpers PRIVATE Boost::headers fmt::fmt)
target_compile_options(declare-helpers PRIVATE -O0)
set_target_properties(declare-helpers PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
