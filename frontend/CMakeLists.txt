file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(monocc_frontend STATIC ${sources})
target_link_libraries(monocc_frontend PUBLIC Boost::headers fmt::fmt)
target_precompile_headers(monocc_frontend PRIVATE <filesystem> <functional> <map> <fmt/format.h>
                          <boost/unordered/unordered_flat_map.hpp>)
set_property(SOURCE metadata/application.cpp PROPERTY COMPILE_DEFINITIONS
             "MONOCC_BUILD_DOTNET_ROOT=\"${MONOCC_DOTNET_ROOT}\"")
target_compile_options(monocc_frontend PRIVATE -ffunction-sections) # An executable that reflects takes only a part.
