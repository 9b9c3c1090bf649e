#include "engine/compile/gpu_support.h"

#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/base/locations.h"

namespace ks {
namespace {

CompileJob support_job(const char* file, std::vector<std::string> flags) {
  return {include_line(data_folder() / "gpu" / file), {workload_include_folder()}, std::move(flags)};
}

std::filesystem::path required_module(const ModuleCache& cache, const CompileResult& result,
                                      const char* what) {
  if (!result.module.empty()) return result.module;
  throw Error(ErrorKind::unavailable,
              fmt::format("{} cannot compile {}:\n{}", cache.toolchain().name, what, result.compiler_output));
}

}  // namespace

std::filesystem::path build_gpu_backend(ModuleCache& cache, const std::stop_token& stop) {
  if (const auto flags = cache.toolchain().tracing_flags()) {
    const CompileResult result = cache.compile(support_job("gpu_backend.cu", *flags), stop);
    if (!result.module.empty()) return result.module;
  }
  return required_module(cache, cache.compile(support_job("gpu_backend.cu", {}), stop), "the back end");
}

std::filesystem::path build_injected_tracer(ModuleCache& cache, const std::stop_token& stop) {
  auto flags = cache.toolchain().tracing_flags();
  if (!flags) {
    throw Error(ErrorKind::unavailable,
                fmt::format("recording needs CUPTI, which {} lacks; install the toolkit's cuda-cupti package",
                            cache.toolchain().root.string()));
  }
  // The traced program brings its own CUDA runtime, which may be of another version.
  flags->insert(flags->end(), {"--no-device-link", "-Xlinker", "--as-needed"});
  CompileJob job = support_job("injected_tracer.cpp", *flags);
  job.has_device_code = false;
  return required_module(cache, cache.compile(job, stop), "the tracer");
}

std::filesystem::path build_dram_sampler(ModuleCache& cache, const std::stop_token& stop) {
  auto flags = cache.toolchain().tracing_flags();
  if (!flags)
    throw Error(ErrorKind::unavailable, "they need CUPTI; install the toolkit's cuda-cupti package");
  flags->emplace_back("--no-device-link");
  CompileJob job = support_job("dram_sampler.cpp", *flags);
  job.has_device_code = false;
  return required_module(cache, cache.compile(job, stop), "the DRAM sampler");
}

std::filesystem::path build_exit_hook(ModuleCache& cache, const std::stop_token& stop) {
  // It must not bring the system's libstdc++ into a program that has a newer one.
  CompileJob job = support_job(
      "exit_hook.cpp", {"-Xcompiler", "-fno-exceptions", "--no-device-link", "-Xlinker", "--as-needed"});
  job.has_device_code = false;
  return required_module(cache, cache.compile(job, stop), "the tracer's exit hook");
}

}  // namespace ks
