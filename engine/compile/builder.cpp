#include "engine/compile/builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/shell_words.h"
#include "engine/compile/digest.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// A user's file is compiled where it lies if this machine has it too, so that it finds its own headers.
fs::path locate_source(const protocol::Build& request) {
  if (request.source_path.empty()) {
    fs::path builtin = builtin_workload_folder() / (request.name + ".cu");
    if (fs::exists(builtin)) return fs::canonical(builtin.parent_path()) / builtin.filename();
    throw Error(ErrorKind::unavailable, fmt::format("the runner's installation lacks {}", builtin.string()));
  }
  fs::path original = request.source_path;
  if (fs::is_regular_file(original) && read_file(original) == request.source_text) return original;
  fs::path copy = cache_folder() / "sources" / digest_of(request.source_text) / original.filename();
  fs::create_directories(copy.parent_path());
  if (!fs::exists(copy)) write_file(copy, request.source_text);
  return copy;
}

bool have_identical_code(const WorkloadBuild& ref, const WorkloadBuild& cmp) {
  return std::ranges::equal(ref.variants, cmp.variants, [](const BuiltVariant& a, const BuiltVariant& b) {
    return !a.code_digest.empty() && a.code_digest == b.code_digest;
  });
}

}  // namespace

Builder::Builder(protocol::Open settings, const std::string& architecture)
    : settings_(std::move(settings)), cache_(find_toolchain(settings_.backend, architecture)) {}

protocol::Built Builder::build(const protocol::Build& request, const std::stop_token& stop) {
  protocol::Built built{request.unit};
  built.facts = {{"Compiler", cache_.toolchain().name}};
  const auto sides = sides_for(request, stop);
  Unit unit{request.name};
  for (const BuildSide& side : sides) {
    const std::string role = sides.size() == 1 ? "" : (unit.sides.empty() ? "Ref" : "Cmp");
    const WorkloadBuild& build =
        unit.sides.emplace_back(build_workload(cache_, side, request.flags, request.variants, stop));
    built.compile_s += build.compile_s;
    if (!role.empty()) built.facts.push_back({role, side.description});
    const auto failed = std::ranges::find(build.variants, Outcome::not_compiled, &BuiltVariant::outcome);
    if (failed == build.variants.end()) continue;
    built.errors.push_back(fmt::format("{}{} does not compile:\n{}", request.name,
                                       role.empty() ? "" : " (" + role + ")", failed->message));
  }
  built.is_identical = sides.size() == 2 && have_identical_code(unit.sides[0], unit.sides[1]);

  // Paths say nothing about the code, and may be private.
  auto flags = cache_.toolchain().flags;
  std::erase_if(flags, [](const std::string& flag) {
    return flag.find('/') != std::string::npos || flag == "-Xlinker" || flag.ends_with("-Bsymbolic");
  });
  built.facts.push_back({"Compiler flags", join_shell_words(flags)});

  const std::scoped_lock lock(units_mutex_);
  units_[request.unit] = std::move(unit);
  return built;
}

std::vector<BuildSide> Builder::sides_for(const protocol::Build& request, const std::stop_token& stop) {
  const std::scoped_lock lock(sides_mutex_);
  if (const auto known = sides_by_workload_.find(request.name); known != sides_by_workload_.end())
    return known->second;
  const fs::path source = locate_source(request);
  std::vector<BuildSide> sides;
  sides.reserve(settings_.sides.size());
  for (const auto& parts : settings_.sides)
    sides.push_back(resolve_side(parts, settings_.library, source, stop));
  return sides_by_workload_[request.name] = sides;
}

std::string Builder::benchmark_of(std::uint32_t unit) {
  const std::scoped_lock lock(units_mutex_);
  return units_.at(unit).benchmark;
}

std::vector<BuiltVariant> Builder::variants_for(const protocol::Measure& request) {
  const std::scoped_lock lock(units_mutex_);
  std::vector<BuiltVariant> variants;
  variants.reserve(request.candidates.size());
  for (const protocol::Candidate& candidate : request.candidates) {
    variants.push_back(
        units_.at(request.unit).sides.at(candidate.side == Side::cmp ? 1 : 0).variants.at(candidate.variant));
  }
  return variants;
}

}  // namespace ks
