#include "engine/import/load.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/import/collection/merge.h"
#include "engine/import/collection/sources.h"
#include "engine/import/formats.h"
#include "engine/import/unknown_format.h"

namespace ks {
namespace {

/// `time + offset`, held within the times that a dispatch can have.
Nanoseconds clamped_sum(Nanoseconds time, Nanoseconds offset) {
  Nanoseconds sum = 0;
  if (__builtin_add_overflow(time, offset, &sum)) return offset < 0 ? -max_time : max_time;
  return std::clamp(sum, -max_time, max_time);
}

class CollectionLoader {
 public:
  CollectionLoader(std::vector<ListedSource> sources, std::vector<Warning> warnings,
                   const LoadOptions& options)
      : sources_(std::move(sources)), warnings_(std::move(warnings)), options_(options) {
    for (const ListedSource& listed : sources_) total_work_ += work_for(listed) * (windowed() ? 2 : 1);
  }

  Dataset load() {
    if (options_.from && options_.to && *options_.from > *options_.to) {
      throw Error(ErrorKind::bad_input, "the time window ends before it begins: --from is after --to");
    }
    // A window counts from the earliest dispatch, which may be anywhere in any file. So a first pass
    // keeps no rows and only finds it.
    std::optional<TemporaryFolder> spool;
    if (windowed()) spool_pipes(sources_, spool.emplace(), options_.stop, warnings_);
    read_all(windowed() ? empty_window : TimeWindow{});
    const CollectionPlan plan = plan_collection(files_);
    if (windowed()) read_window(plan);

    // A saved run may be empty and still be resumed.
    const bool may_be_empty =
        !plan.span.empty() ||
        std::ranges::any_of(files_, [](const CollectedFile& file) { return file.trace.saved; });
    Dataset data = merge_collection(std::move(files_), plan, options_.stop);
    data.warnings.insert(data.warnings.end(), warnings_.begin(), warnings_.end());
    if (data.empty() && !may_be_empty) refuse_empty(data.warnings);
    if (windowed() && data.dispatches.empty()) data.warnings.push_back({{}, {}, empty_window_message(plan)});
    for (const DeviceChoice& device : options_.devices) describe_device(data, device);
    if (!options_.sides.empty()) choose_sides(data, options_.sides);
    if (options_.progress) options_.progress(1);
    return data;
  }

 private:
  bool windowed() const { return options_.from || options_.to; }
  static double work_for(const ListedSource& listed) { return static_cast<double>(listed.bytes + 1); }

  Trace read(const ListedSource& listed, TimeWindow window) {
    const double start = std::exchange(work_done_, work_done_ + work_for(listed));
    Input input(listed.source, options_.stop, [&](double fraction) {
      const double progress = std::min(1.0, (start + fraction * work_for(listed)) / total_work_);
      if (options_.progress && progress >= progress_) options_.progress(progress_ = progress);
    });
    return read_input(input, options_, window);
  }

  void read_all(TimeWindow window) {
    for (const ListedSource& listed : std::exchange(sources_, {})) {
      const std::string& name = listed.source.name;
      try {
        files_.push_back({name, read(listed, window)});
        sources_.push_back(listed);
      } catch (const UnknownFormat&) {
        if (!listed.from_folder) throw;
        warnings_.push_back({name, {}, "not a known format; skipped"});
      } catch (const Error& error) {
        if (!listed.from_folder || error.kind() != ErrorKind::bad_input) throw;
        std::string_view why = error.what();
        if (why.starts_with(name + ": ")) why.remove_prefix(name.size() + 2);
        warnings_.push_back({name, {}, fmt::format("skipped: {}", why)});
      }
    }
    drop_plain_tables_of_folders();
    if (files_.empty() && !warnings_.empty()) {
      throw UnknownFormat(warnings_.front().file,
                          fmt::format("{}; and no other file can be read", warnings_.front().message));
    }
  }

  /// Beside a tool's output lie notes, statistics and tables of the machine.
  void drop_plain_tables_of_folders() {
    const auto is_plain = [](const CollectedFile& file) {
      return file.trace.data.format == plain_table_format;
    };
    if (std::ranges::all_of(files_, is_plain)) return;
    for (std::size_t i = files_.size(); i-- > 0;) {
      if (!sources_[i].from_folder || !is_plain(files_[i])) continue;
      warnings_.push_back({files_[i].name, {}, "not a tool's output; skipped, but it opens if it is named"});
      files_.erase(files_.begin() + i);
      sources_.erase(sources_.begin() + i);
    }
  }

  void read_window(const CollectionPlan& plan) {
    if (plan.span.empty()) return;
    const Nanoseconds from = options_.from ? clamped_sum(plan.span.from, *options_.from) : plan.span.from;
    const Nanoseconds to = options_.to ? clamped_sum(plan.span.from, *options_.to) : plan.span.to;
    for (std::size_t i = 0; i < files_.size(); ++i) {
      const Placement& placement = plan.placements[i];
      const bool is_trace = !files_[i].trace.span.empty() || !files_[i].trace.advice.empty();
      if (placement.duplicate || !is_trace) continue;
      files_[i].trace =
          read(sources_[i], {clamped_sum(from, -placement.shift), clamped_sum(to, -placement.shift)});
    }
  }

  static std::string empty_window_message(const CollectionPlan& plan) {
    if (plan.span.empty()) return "--from and --to apply only to traces, and there is none";
    return fmt::format("no dispatch lies between --from and --to; the trace lasts {}",
                       format_nanoseconds(plan.span.to - plan.span.from));
  }

  /// The warnings say why there is nothing. Those on single rows come first, and advice comes last.
  [[noreturn]] static void refuse_empty(const std::vector<Warning>& warnings) {
    constexpr std::size_t most_shown = 3;
    std::vector<std::string> reasons;
    for (std::size_t i = 0; i < warnings.size(); ++i) {
      if (i < most_shown || i + 1 == warnings.size()) reasons.push_back(warnings[i].text());
    }
    throw Error(ErrorKind::bad_input, reasons.empty() ? "there are no results to read" : join(reasons, "\n"));
  }

  std::vector<ListedSource> sources_;
  std::vector<CollectedFile> files_;  ///< One for each source, once they are read.
  std::vector<Warning> warnings_;
  const LoadOptions& options_;
  double total_work_ = 0;
  double work_done_ = 0;
  double progress_ = 0;
};

}  // namespace

Dataset load(const std::vector<std::filesystem::path>& paths, const LoadOptions& options) {
  return load(paths, {}, options);
}

Dataset load(const std::vector<std::filesystem::path>& paths, const std::vector<std::string_view>& texts,
             const LoadOptions& options) {
  std::vector<Warning> warnings;
  auto sources = paths.empty() && !texts.empty() ? std::vector<ListedSource>()
                                                 : list_sources(paths, options.stop, warnings);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::string name = i == 0 ? "pasted text" : fmt::format("pasted text {}", i + 1);
    sources.push_back({{name, {}, texts[i]}, false, texts[i].size()});
  }
  return CollectionLoader(std::move(sources), std::move(warnings), options).load();
}

Dataset load_text(std::string text, const std::string& name, const LoadOptions& options) {
  const std::string owned = std::move(text);
  return CollectionLoader({{{name, {}, owned}, false, owned.size()}}, {}, options).load();
}

}  // namespace ks
