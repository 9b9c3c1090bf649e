#include "engine/compile/shared_compiler.h"

#include "engine/base/shell_words.h"

namespace ks {

CompileResult SharedCompiler::compile(const CompileJob& job, const std::stop_token& stop) {
  std::string key = job.source + join_shell_words(job.flags);
  for (const auto& folder : job.include_folders) key += "\n" + folder.string();
  for (const auto& [name, value] : job.environment) key.append("\n").append(name).append("=").append(value);

  std::unique_lock lock(mutex_);
  const auto [entry, is_first] = under_way_.try_emplace(key);
  if (is_first) entry->second = workers_.ask([&] { return cache_.compile(job, stop); });
  const std::shared_future<CompileResult> answer = entry->second;
  lock.unlock();
  CompileResult result = answer.get();
  if (!is_first) result.seconds = 0;
  // The cache has what compiled, and notices an edit. A refusal would take its whole time again.
  if (is_first && !result.module.empty()) {
    lock.lock();
    under_way_.erase(key);
  }
  return result;
}

CompileResult SharedCompiler::compile_timed(const CompileJob& job, const std::stop_token& stop) {
  if (!wants_source_lines_ || toolchain().backend == BackendKind::host) return compile(job, stop);
  CompileJob with_lines = job;
  with_lines.flags.emplace_back(toolchain().backend == BackendKind::cuda ? "-lineinfo"
                                                                         : "-gline-tables-only");
  auto twin = std::async(std::launch::async, [&] { return compile(with_lines, stop).module; });
  CompileResult result = compile(job, stop);
  if (auto module = twin.get(); !module.empty()) {
    const std::scoped_lock lock(mutex_);
    twins_.push_back(std::move(module));
  }
  return result;
}

std::vector<std::filesystem::path> SharedCompiler::take_twins() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(twins_, {});
}

}  // namespace ks
