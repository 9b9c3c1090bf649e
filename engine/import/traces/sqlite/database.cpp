#include "engine/import/traces/sqlite/database.h"

#include <fmt/format.h>

#include <fstream>

#include "engine/base/error.h"
#include "engine/import/benchmarks/benchmarks.h"
#include "engine/import/traces/sqlite/sql_formats.h"
#include "engine/import/traces/trace_builder.h"
#include "engine/import/traces/vocabulary.h"
#include "engine/import/unknown_format.h"
#include "engine/model/dataset_edits.h"
#include "engine/plan/pending.h"
#include "engine/sqlite/database.h"
#include "engine/sqlite/header.h"
#include "engine/store/schema.h"
#include "engine/store/store.h"

namespace ks {
namespace {

/// SQLite refuses a file that is shorter than its header says, but reads one whose header gives no length.
/// It would fill a partial page with zeros, and so make up rows.
void copy_whole_pages(const std::filesystem::path& from, const std::filesystem::path& to,
                      std::uint64_t page_bytes, const Input& input) {
  std::ofstream copy(to, std::ios::binary);
  copy << std::ifstream(from, std::ios::binary).rdbuf();
  copy.seekp(sqlite::Header::page_count_offset).write("\0\0\0", 4).flush();
  if (!copy)
    input.refuse("it is cut off, and the copy needed to read its first part failed: " + system_error_text());
  std::filesystem::resize_file(to, std::filesystem::file_size(to) / page_bytes * page_bytes);
}

Trace read_saved_file(Input& input, const std::filesystem::path& path, TimeWindow window) {
  Trace saved{.saved = true};
  saved.data = read_store(
      path, input.stop(), [&](double fraction) { input.report_progress(fraction); },
      [&](const DispatchTable& table, std::span<const Dispatch> rows) {
        for (const Dispatch& row : rows) saved.count(row, table.activity(row));
      });
  settle_pending(saved.data, input.source().name);
  settle_clock(saved);
  if (window.from > saved.span.from || window.to < saved.span.to) {
    rewrite_dispatches(saved.data, [&](const Dispatch& row) { return window.overlaps(row.begin, row.end); });
  }
  if (window.from > -max_time || window.to < max_time)
    crop_host_and_tracks(saved.data, window.from, window.to);
  return saved;
}

Trace read_foreign_database(const std::filesystem::path& path, const Input& input,
                            const TraceOptions& options) {
  const auto database = sqlite::Database::open_untrusted(path, input.stop());
  SqlTrace sql(database, input, options);
  for (const auto read :
       {&read_rocpd, &read_nsight, &read_nvprof_database, &read_rpd, &read_compute_database}) {
    if (auto trace = read(sql)) return std::move(*trace);
  }
  if (auto results = read_tuning_database(database, input.source().name)) return Trace{std::move(*results)};
  if (store::has_store_tables(database))
    store::refuse_damaged(database.name(), "its application id is wrong");
  if (database.has_table("KERN") || database.has_table("OPS"))
    input.refuse("it is rocprof's working database; open the results.csv or results.json beside it");
  throw UnknownFormat(input.source().name, "a SQLite database of an unknown kind");
}

/// Messages name the input, even where SQLite is given a temporary copy of it.
template <class Read>
Trace naming_the_input(const Input& input, const std::filesystem::path& opened, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    const std::string_view message = error.what();
    if (opened == input.source().path || !message.starts_with(opened.native())) throw;
    throw Error(error.kind(), input.source().name + std::string(message.substr(opened.native().size())));
  }
}

}  // namespace

std::optional<Trace> read_database(Input& input, const TraceOptions& options) {
  if (store::has_damaged_magic(input.head()))
    store::refuse_damaged(input.source().name, "its first bytes are wrong");
  if (!input.head().starts_with(sqlite::magic)) return std::nullopt;
  const auto header = sqlite::parse_header(input.head());
  if (!header) input.refuse("it is a SQLite database that is cut off in its header");
  const std::filesystem::path path = input.as_file();
  if (header->application_id == store::application_id) {
    return naming_the_input(input, path, [&] { return read_saved_file(input, path, options.window); });
  }

  // A write-ahead log beside the file may hold the rest.
  const bool cut_off = std::filesystem::file_size(path) < header->page_bytes * header->page_count &&
                       !std::filesystem::exists(path.string() + "-wal");
  if (!cut_off)
    return naming_the_input(input, path, [&] { return read_foreign_database(path, input, options); });
  const TemporaryFolder folder;
  const std::filesystem::path copy = folder / "copy";
  copy_whole_pages(path, copy, header->page_bytes, input);
  Trace trace = naming_the_input(input, copy, [&] { return read_foreign_database(copy, input, options); });
  trace.data.warnings.insert(
      trace.data.warnings.begin(),
      {input.source().name, {}, "the file is cut off; what is whole is read", Loss::failed});
  return trace;
}

}  // namespace ks
