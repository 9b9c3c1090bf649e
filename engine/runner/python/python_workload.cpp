#include "engine/runner/python/python_workload.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/catalog/axis_option.h"
#include "engine/compile/gpu_support.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// The build's own folders, the file's, its projects', and $PYTHONPATH as the revision has it.
std::vector<std::string> import_path_of(const BuildSetup& setup) {
  std::vector<std::string> folders;
  const auto add_trees = [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      const fs::path& tree = setup.include_folders[i];
      for (const fs::path& folder : {tree, tree / "src", tree / "python"}) {
        if (fs::is_directory(folder)) folders.push_back(folder);
      }
    }
  };
  add_trees(0, setup.own_folder_count);
  folders.push_back(setup.source.parent_path());
  add_trees(setup.own_folder_count, setup.include_folders.size());
  if (const auto variable = setup.environment.find("PYTHONPATH"); variable != setup.environment.end()) {
    for (const auto folder : split(variable->second, ':')) folders.emplace_back(folder);
  }
  return folders;
}

std::map<std::string, std::string> defines_of(const BuildSetup& setup) {
  std::map<std::string, std::string> defines;
  for (const std::string& flag : setup.flags) {
    if (!flag.starts_with("-D") || flag.size() == 2) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("a Python workload takes only -DNAME=VALUE and -I, and not {}", flag));
    }
    const auto equals = flag.find('=');
    defines[flag.substr(2, equals - 2)] = equals == std::string::npos ? "1" : flag.substr(equals + 1);
  }
  return defines;
}

AxisSpec axis_from(const nlohmann::json& described) {
  using Kind = AxisSpec::Kind;
  const std::string kind = described.at("kind");
  AxisSpec axis{described.at("name"), kind == "integer" ? Kind::integer
                                      : kind == "real"  ? Kind::real
                                                        : Kind::choice};
  for (const std::string value : described.at("values"))
    axis.values.push_back(axis.is_numeric() ? parse_axis_value(axis, value).value_or(value) : value);
  axis.host_values = axis.values;
  return axis;
}

}  // namespace

class PythonWorkload::Call final : public Instance {
 public:
  Call(PythonWorkload& owner, int id, InstanceFacts facts)
      : owner_(owner), id_(id), facts_(std::move(facts)) {}
  ~Call() override { owner_.interpreter_.queue("release", id_); }

  InstanceFacts facts() const override { return facts_; }
  void fill(std::span<void* const> /*addresses*/) override { owner_.interpreter_.queue("reset", id_); }
  void launch() override { owner_.interpreter_.queue("call", id_); }
  void check() override {
    const auto reply = owner_.interpreter_.require("check", {{"instance", id_}});
    owner_.seal_new_imports();
    if (reply.contains("wrong")) throw NoTime{Outcome::wrong, reply["wrong"]};
  }

 private:
  PythonWorkload& owner_;
  int id_;
  InstanceFacts facts_;
};

std::vector<WorkloadSpec> PythonWorkload::describe(const std::stop_token& stop) {
  std::optional<WorkloadSpec> spec;
  for (const BuildSetup& setup : builds_.setups(source_)) {
    std::vector<std::string> repositories;
    for (const Checkout& checkout : setup.record.checkouts) repositories.push_back(checkout.repository);
    const auto reply = interpreter_.ask("load",
                                        {{"source", setup.source},
                                         {"folders", import_path_of(setup)},
                                         {"repositories", repositories},
                                         {"defines", defines_of(setup)}},
                                        stop);
    import_errors_.push_back(reply.value("error", ""));
    if (reply.contains("error")) continue;
    versions_ = reply.at("versions");
    spec = {source_.name, source_.path, reply.at("summary"), {}, source_.backends};
    for (const auto& axis : reply.at("axes")) spec->axes.push_back(axis_from(axis));
  }
  if (!spec) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{} cannot be imported: {}", source_.path, import_errors_.back()));
  }
  axes_ = spec->axes;
  builds_.pin("the Python environment of " + source_.name, versions_);
  seal_new_imports();
  return {*spec};
}

protocol::Compiled PythonWorkload::compile(const protocol::Compile& request, const std::stop_token& stop) {
  ModuleCache& cache = builds_.cache();
  const bool is_host = cache.toolchain().backend == BackendKind::host;
  const auto reply = interpreter_.ask(
      "open", {{"library", is_host ? fs::path() : build_gpu_backend(cache, stop)}, {"device", device_}},
      stop);
  if (reply.contains("error"))
    throw Error(ErrorKind::unavailable,
                "Python cannot open the device: " + reply["error"].get<std::string>());
  protocol::Compiled compiled{request.unit};
  const auto& setups = builds_.setups(source_);
  for (std::size_t i = 0; i < setups.size(); ++i) {
    if (import_errors_[i].empty()) continue;
    compiled.errors.push_back(fmt::format("{} ({}) cannot be imported: {}", source_.name,
                                          display_label(setups[i].record.label), import_errors_[i]));
  }
  return compiled;
}

std::unique_ptr<Instance> PythonWorkload::set_up(std::uint32_t /*unit*/, const protocol::Candidate& candidate,
                                                 const InstanceContext& context) {
  const auto& setups = builds_.setups(source_);
  const auto build =
      std::ranges::find(setups, candidate.build, [](const BuildSetup& one) { return one.record.label; }) -
      setups.begin();
  if (!import_errors_.at(build).empty()) throw NoTime{Outcome::not_compiled, import_errors_[build]};
  // This frees the last configuration's memory.
  interpreter_.run_steps();
  const int id = next_instance_++;
  const auto reply = interpreter_.require(
      "set_up",
      {{"instance", id}, {"build", build}, {"axes", spelled(candidate.axes)}, {"seed", context.seed}});
  if (reply.contains("skipped")) throw NoTime{Outcome::skipped, reply["skipped"]};
  return std::make_unique<Call>(*this, id,
                                InstanceFacts{.items = reply.value("items", 0.0),
                                              .bytes = reply.value("bytes", 0.0),
                                              .flops = reply.value("flops", 0.0),
                                              .has_check = reply.at("has_check"),
                                              .library = versions_});
}

void PythonWorkload::seal_new_imports() {
  const auto& files = interpreter_.files();
  sealed_files_.resize(files.size());
  for (std::size_t build = 0; build < files.size(); ++build) {
    std::vector<InputFile> fresh;
    for (const std::string& file : files[build]) {
      if (!sealed_files_[build].contains(file)) fresh.push_back(builds_.cache().files().look_at(file));
    }
    if (!fresh.empty()) builds_.admit_files(source_, build, fresh);
    sealed_files_[build].insert(files[build].begin(), files[build].end());
  }
}

std::map<std::string, std::string> PythonWorkload::spelled(const Axes& axes) const {
  std::map<std::string, std::string> texts;
  for (const AxisSpec& axis : axes_) {
    const std::string canonical(axes.find(axis.name).value_or(""));
    const auto own = std::ranges::find(axis.values, canonical, canonical_axis_value);
    texts[axis.name] = own != axis.values.end() ? *own : canonical;
  }
  return texts;
}

}  // namespace ks
