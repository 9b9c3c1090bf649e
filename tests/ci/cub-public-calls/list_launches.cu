// Launches each variant of the module that it is linked with. The arguments name the variants. Prints a line
// for each: its name, "public" or "stand-in", and its kernels.
#include <kernelscope/abi.h>

#include <array>
#include <cstdlib>
#include <iostream>

#include "fake_runtime.h"

extern "C" const ks_module* ks_get_module();

int main(int argc, char** argv) {
  const std::array names{"Elements", "Entropy", "MaxRunLength", "MaxSegmentSize"};
  const std::array values{"1048576", "0.544", "16", "32768"};
  const ks_setup setup{nullptr, 1, names.size(), names.data(), values.data()};
  const ks_module& module = *ks_get_module();

  for (int variant = 0; variant + 1 < argc; ++variant) {
    void* instance = nullptr;
    ks_description description{};
    std::int32_t status = module.create(variant, &setup, &instance);
    module.describe(instance, &description);
    if (status == KS_OK) {
      // No kernel runs, so the buffers need an address and no memory.
      const std::vector<void*> addresses(description.buffer_count, reinterpret_cast<void*>(1 << 20));
      module.place(instance, addresses.data());
      take_launched_kernels();
      status = module.launch(instance);
      module.describe(instance, &description);
    }
    if (status != KS_OK) {
      std::cerr << argv[variant + 1] << ": " << description.message << '\n';
      return EXIT_FAILURE;
    }
    const bool stands_in = description.stand_in != nullptr && *description.stand_in != '\0';
    std::cout << argv[variant + 1] << (stands_in ? " stand-in" : " public");
    for (const std::string& kernel : take_launched_kernels()) std::cout << ' ' << kernel;
    std::cout << '\n';
    module.destroy(instance);
  }
}
