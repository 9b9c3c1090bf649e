// Where the program finds its own parts and keeps its state. Nothing here refers to the source checkout.
#pragma once

#include <filesystem>

namespace ks {

/// The folder of the running executable.
std::filesystem::path program_folder();
/// PREFIX/share/kernelscope: workload sources and the demo. A build tree has the same layout.
std::filesystem::path data_folder();
std::filesystem::path workload_include_folder();
std::filesystem::path builtin_workload_folder();
/// $KERNELSCOPE_CACHE, or kernelscope in the user's cache folder. Anything in it can be rebuilt.
std::filesystem::path cache_folder();
/// kernelscope in the user's state folder, for runs that are not saved yet.
std::filesystem::path state_folder();

}  // namespace ks
