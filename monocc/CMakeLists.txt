file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/arch/[^/]*$")
list(APPEND sources target/arch/${CMAKE_SYSTEM_PROCESSOR}.cpp)
add_library(monocc_codegen STATIC ${sources})
target_link_libraries(monocc_codegen PUBLIC monocc_image monocc_llvm)
target_precompile_headers(monocc_codegen PRIVATE <filesystem> <fmt/format.h> <boost/container/small_vector.hpp>
                          <boost/unordered/unordered_flat_map.hpp> <llvm/IR/IRBuilder.h> <llvm/IR/Module.h>
                          <llvm/Target/TargetMachine.h>)
