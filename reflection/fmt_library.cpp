// fmt is a shared library, which users' executables must not need. This is the part of it that the front end calls.
// No format asks for a locale's digits, and the C++ library's locales would add 0.6 MB to each of them.
#define FMT_STATIC_THOUSANDS_SEPARATOR ','
#include <fmt/format-inl.h>

template fmt::detail::thousands_sep_result<char> fmt::detail::thousands_sep_impl(fmt::detail::locale_ref);
template char fmt::detail::decimal_point_impl(fmt::detail::locale_ref);
