#include "engine/compile/toolchain.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <future>

#include "engine/base/digest.h"
#include "engine/base/environment.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/process.h"
#include "engine/base/text.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// The program that `variable` names if it is set, else the first candidate that exists.
fs::path find_compiler(const char* variable, std::vector<std::string> candidates, std::string_view advice) {
  if (const auto chosen = environment_value(variable)) candidates = {*chosen};
  for (const std::string& candidate : candidates) {
    if (const auto path = find_program(candidate)) return *path;
  }
  throw Error(ErrorKind::unavailable,
              fmt::format("no compiler found (looked for {}). {}, or set {} to its path",
                          join(candidates, ", "), advice, variable));
}

std::future<std::string> output_in_background(std::vector<std::string> words) {
  return std::async(std::launch::async,
                    [command = Invocation{std::move(words)}] { return run_to_end(command).output; });
}

/// The rest of the line that holds `mark`.
std::string text_after(std::string_view text, std::string_view mark) {
  const auto position = text.find(mark);
  if (position == std::string_view::npos) return {};
  return std::string(trim(split(text.substr(position + mark.size()), '\n').front()));
}

std::vector<fs::path> library_folders(const fs::path& root) {
  std::vector<fs::path> folders;
  for (const char* relative :
       {"lib64", "lib", "targets/x86_64-linux/lib", "targets/sbsa-linux/lib", "extras/CUPTI/lib64"}) {
    if (fs::is_directory(root / relative)) folders.push_back(root / relative);
  }
  return folders;
}

std::vector<std::string> checked_architectures(const std::string& list, std::string_view prefix,
                                               std::string_view example) {
  std::vector<std::string> names;
  for (const auto name : split(list, ',')) {
    const bool is_plain =
        std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
    if (!name.starts_with(prefix) || !is_plain) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("'{}' is no architecture; write one such as {}", name, example));
    }
    names.emplace_back(name);
  }
  return names;
}

/// A dry run shows what a wrapper script or a configuration file adds. This drops what differs between two.
std::string stable_part_of(const std::string& dry_run) {
  std::string stable;
  for (const auto line : split(dry_run, '\n')) {
    if (line.starts_with("#$ PATH=") || line.starts_with("#$ LD_LIBRARY_PATH=")) continue;
    for (const auto word : split_words(line)) {
      const auto has = [&](const char* part) { return word.find(part) != std::string_view::npos; };
      if (!has("tmpxft_") && !has("-compilation-dir=")) stable.append(word) += ' ';
    }
  }
  return stable;
}

std::map<std::string, std::string> steering_variables() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(split(*entry, '=').front());
    const auto is_prefix = [&](const char* prefix) { return name.starts_with(prefix); };
    const bool steers = std::ranges::any_of(
        std::initializer_list<const char*>{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
                                           "COMPILER_PATH", "GCC_EXEC_PREFIX", "LD_RUN_PATH", "CCC_", "NVCC_",
                                           "PTXAS_FLAGS", "CUDAFE_FLAGS", "HIPCC_", "HIP_PATH",
                                           "HIP_PLATFORM", "HIP_CLANG_", "HIP_COMPILER",
                                           "HIP_DEVICE_LIB_PATH", "DEVICE_LIB_PATH", "ROCM_PATH"},
        is_prefix);
    if (const auto value = environment_value(name.c_str()); value && steers) variables[name] = *value;
  }
  return variables;
}

std::vector<fs::path> system_folders_of(const fs::path& root) {
  std::vector<fs::path> folders;
  // The compiler may be a wrapper script in the user's project, whose headers must not pass for the
  // toolkit's.
  const bool is_toolkit =
      std::ranges::any_of(std::initializer_list<const char*>{"nvvm", "include/hip", "lib/gcc", "lib/clang"},
                          [&](const char* mark) { return fs::exists(root / mark); });
  for (const fs::path& prefix : {is_toolkit ? root : "/usr", fs::path("/usr"), fs::path("/")}) {
    for (const char* name : {"include", "lib", "lib64", "targets", "extras"}) {
      if (fs::is_directory(prefix / name)) folders.push_back(fs::canonical(prefix / name));
    }
  }
  return folders;
}

/// pip's wheels have libcudart.so.13 and no libcudart.so, which is the name that a linker looks for. Returns
/// a folder that has a link for each such library.
std::optional<fs::path> link_unversioned_names(const std::vector<fs::path>& folders) {
  std::map<std::string, fs::path> libraries;
  for (const fs::path& folder : folders) {
    for (const auto& entry : fs::directory_iterator(folder)) {
      const std::string name = entry.path().filename();
      const std::string plain = name.substr(0, name.find(".so.")) + ".so";
      if (name.starts_with("libcu") && name.starts_with(plain + ".") && !fs::exists(folder / plain))
        libraries.emplace(plain, entry);
    }
  }
  if (!libraries.contains("libcudart.so")) return std::nullopt;
  const fs::path links = cache_folder() / "links" / digest_of(libraries.at("libcudart.so").string());
  std::error_code exists_already;
  fs::create_directories(links, exists_already);
  for (const auto& [name, library] : libraries) fs::create_symlink(library, links / name, exists_already);
  return links;
}

Toolchain cuda_toolchain(const std::string& architecture) {
  Toolchain tools{BackendKind::cuda};
  const fs::path home = environment_value("CUDA_HOME").value_or("/usr/local/cuda");
  tools.compiler = find_compiler("CUDACXX", {"nvcc", home / "bin/nvcc"}, "Install the CUDA toolkit");
  // Every run waits for these three answers, so they are asked for together.
  auto version = output_in_background({tools.compiler, "--version"});
  // nvcc may be a link or a wrapper script, so it is asked where its toolkit is.
  auto plan =
      output_in_background({tools.compiler, "-dryrun", "-c", "-x", "cu", "/dev/null", "-o", "/dev/null"});
  const std::string host_version = find_program("gcc") ? run_to_end({{"gcc", "--version"}}).output : "";
  const std::string dry_run = plan.get();
  tools.identity = version.get() + host_version + stable_part_of(dry_run);
  tools.name = "nvcc " + text_after(tools.identity, ", V");
  if (parse_integer(split(std::string_view(tools.name).substr(5), '.').front()).value_or(12) < 12) {
    throw Error(
        ErrorKind::unavailable,
        fmt::format(
            "{} is {}, and KernelScope needs CUDA 12.0 or later. Set CUDACXX to a newer one, such as that of "
            "`pip install nvidia-cuda-nvcc nvidia-cuda-cccl nvidia-cuda-cupti`",
            tools.compiler.string(), tools.name));
  }
  const std::string top = text_after(dry_run, "#$ TOP=");
  tools.root = fs::weakly_canonical(top.empty() ? tools.compiler.parent_path().parent_path() : fs::path(top));

  // The device code stays uncompressed so that two sides' code can be compared.
  tools.flags = {"-std=c++17",
                 "-O3",
                 "--extended-lambda",
                 "--expt-relaxed-constexpr",
                 "-shared",
                 "-cudart",
                 "shared",
                 "-Xfatbin",
                 "-compress=false",
                 "-Xcompiler",
                 "-fPIC,-fvisibility=hidden",
                 "-Xlinker",
                 "-Bsymbolic"};
  for (const std::string& name : checked_architectures(architecture, "sm_", "sm_90")) {
    tools.flags.push_back(fmt::format("-gencode=arch=compute_{},code={}", name.substr(3), name));
  }
  const std::vector<fs::path> libraries = library_folders(tools.root);
  for (const fs::path& folder : libraries) {
    tools.flags.insert(tools.flags.end(), {"-L" + folder.string(), "-Xlinker", "-rpath=" + folder.string()});
  }
  if (const auto links = link_unversioned_names(libraries)) tools.flags.push_back("-L" + links->string());
  return tools;
}

Toolchain hip_toolchain(const std::string& architecture) {
  Toolchain tools{BackendKind::hip};
  tools.compiler = find_compiler("HIPCXX", {"hipcc", rocm_folder() / "bin/hipcc"},
                                 "Install hipcc and rocPRIM (Debian: apt install hipcc librocprim-dev)");
  tools.root = fs::canonical(tools.compiler).parent_path().parent_path();
  tools.flags = {"-std=c++17", "-O3", "-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-Bsymbolic"};
  for (const std::string& name : checked_architectures(architecture, "gfx", "gfx90a")) {
    tools.flags.push_back("--offload-arch=" + name);
  }
  // Without an architecture, hipcc would look for a GPU.
  tools.identity = run_to_end({{tools.compiler, tools.flags.back(), "--version"}}).output;
  tools.name = "hipcc " + text_after(tools.identity, "HIP version:");
  for (const fs::path& folder : library_folders(tools.root))
    tools.flags.push_back("-Wl,-rpath," + folder.string());
  return tools;
}

Toolchain host_toolchain() {
  Toolchain tools{BackendKind::host};
  tools.compiler = find_compiler("KERNELSCOPE_CXX", {"c++", "g++", "clang++"},
                                 "Install a C++ compiler (Debian: apt install g++)");
  auto plan = output_in_background({tools.compiler, "-###", "-E", "-x", "c++", "/dev/null"});
  tools.identity = run_to_end({{tools.compiler, "--version"}}).output + stable_part_of(plan.get());
  tools.root = fs::canonical(tools.compiler).parent_path().parent_path();
  tools.name = split(tools.identity, '\n').front();
  // Where a loop happens to start can change its speed by tens of percent.
  tools.flags = {"-std=c++17",          "-O2",           "-falign-loops=64", "-shared", "-fPIC",
                 "-fvisibility=hidden", "-Wl,-Bsymbolic"};
  return tools;
}

}  // namespace

std::optional<std::vector<std::string>> Toolchain::tracing_flags() const {
  const bool is_cuda = backend == BackendKind::cuda;
  const std::string header = is_cuda ? "cupti.h" : "rocprofiler-sdk/rocprofiler.h";
  const std::string library = is_cuda ? "cupti" : "rocprofiler-sdk";
  for (const fs::path& folder :
       {root / "include", root / "extras/CUPTI/include", root / "targets/x86_64-linux/include",
        root / "targets/sbsa-linux/include", fs::path("/usr/include")}) {
    if (!fs::exists(folder / header)) continue;
    std::vector<std::string> result{"-DKS_HAS_TRACER=1", "-l" + library};
    if (folder != "/usr/include") result.push_back("-I" + folder.string());
    return result;
  }
  return std::nullopt;
}

fs::path rocm_folder() {
  return environment_value("ROCM_PATH").value_or("/opt/rocm");
}

bool Toolchain::is_system_file(const fs::path& file) const {
  return std::ranges::any_of(
      system_folders, [&](const fs::path& folder) { return relative_within(file, folder).has_value(); });
}

Toolchain find_toolchain(BackendKind backend, const std::string& architecture) {
  Toolchain tools = backend == BackendKind::cuda  ? cuda_toolchain(architecture)
                    : backend == BackendKind::hip ? hip_toolchain(architecture)
                                                  : host_toolchain();
  // A wrapper script may change without a word in its version.
  if (constexpr std::uintmax_t longest_script = 1U << 20U; fs::file_size(tools.compiler) < longest_script)
    tools.identity += digest_of(read_file(tools.compiler));
  tools.environment = steering_variables();
  tools.system_folders = system_folders_of(tools.root);
  return tools;
}

}  // namespace ks
