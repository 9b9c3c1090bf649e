#include "engine/compile/workload_build.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/text.h"
#include "engine/compile/code_digest.h"

namespace ks {
namespace {

bool failed_static_assertion(const BuiltVariant& variant) {
  return contains_ignoring_case(variant.message, "static assertion failed") ||
         contains_ignoring_case(variant.message, "static_assert failed");
}

WorkloadBuild build_together(SharedCompiler& compiler, CompileJob job,
                             const std::vector<std::string>& variants, const std::stop_token& stop) {
  std::vector<std::string> functions;
  functions.reserve(variants.size());
  for (const std::string& arguments : variants) {
    functions.push_back(arguments.empty() ? "&workload" : fmt::format("&workload<{}>", arguments));
  }
  job.source += fmt::format("#include <kernelscope/module.h>\nKS_DEFINE_MODULE({})\n", join(functions, ", "));
  const CompileResult result = compiler.compile_timed(job, stop);

  WorkloadBuild build{.compile_s = result.seconds};
  BuiltVariant variant;
  if (result.module.empty()) {
    variant = {Outcome::not_compiled, start_of_diagnostics(result.compiler_output)};
  } else {
    variant.module = result.module;
    variant.code = code_digests_of(read_file(result.module), result.inputs);
    build.inputs.push_back(result.inputs);
  }
  for (; variant.index_in_module < variants.size(); ++variant.index_in_module)
    build.variants.push_back(variant);
  return build;
}

}  // namespace

std::string start_of_diagnostics(std::string_view output) {
  constexpr std::size_t limit = 4000;
  auto lines = split(trim(output), '\n');
  const auto first_error =
      std::ranges::find_if(lines, [](auto line) { return contains_ignoring_case(line, "error"); });
  if (first_error != lines.end()) lines.erase(lines.begin(), first_error);
  const std::string text = fmt::format("{}", fmt::join(lines, "\n"));
  return text.size() > limit ? text.substr(0, limit) + " ..." : text;
}

WorkloadBuild build_workload(SharedCompiler& compiler, const BuildSetup& setup,
                             const std::vector<std::string>& variants, const std::stop_token& stop) {
  CompileJob job{include_line(setup.source), setup.include_folders, setup.flags, setup.environment};
  job.include_folders.insert(job.include_folders.begin(), workload_include_folder());

  WorkloadBuild build = build_together(compiler, job, variants, stop);
  if (variants.size() < 2 || !failed_static_assertion(build.variants.front())) return build;

  for (std::size_t i = 0; i < variants.size(); ++i) {
    const WorkloadBuild alone = build_together(compiler, job, {variants[i]}, stop);
    build.variants[i] = alone.variants.front();
    build.inputs.insert(build.inputs.end(), alone.inputs.begin(), alone.inputs.end());
    build.compile_s += alone.compile_s;
  }
  if (std::ranges::count(build.variants, Outcome::measured, &BuiltVariant::outcome) == 0) return build;
  for (BuiltVariant& variant : build.variants) {
    if (!failed_static_assertion(variant)) continue;
    variant = {Outcome::refused, std::string(split(variant.message, '\n').front())};
  }
  return build;
}

}  // namespace ks
