// Calls C# methods from a thread of its own, and catches a managed exception. Usage: host Plugin.dll
#include <monocc.hpp>

#include <array>
#include <iostream>
#include <thread>

int main(int argc, char **argv) try {
  monocc::embed::Engine engine;
  monocc::embed::Assembly plugin = engine.load(argc > 1 ? argv[1] : "Plugin.dll");
  auto mean = plugin.method<double(const double *, int)>("Statistics:Mean");
  auto report = plugin.method<void(double)>("Statistics:Report");

  std::array values{1.0, 2.0, 6.0};
  std::thread([&] { report(mean(values.data(), values.size())); }).join();
  try {
    mean(nullptr, 0);
  } catch (const monocc::embed::Error &error) {
    std::cout << "it threw " << error.what() << '\n';
  }
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
