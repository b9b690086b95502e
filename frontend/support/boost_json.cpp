// Compiles Boost.JSON, so that no Boost library has to be installed or shipped.
#include <boost/json/src.hpp>
