#include "engine/import/traces/csv/csv_trace.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/import/limits.h"
#include "engine/import/traces/byte_scan.h"
#include "engine/import/traces/chunk_reader.h"
#include "engine/import/traces/csv/csv_records.h"

namespace ks {
namespace {

std::string_view take_text_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// Blank, an empty spreadsheet row, a Markdown rule or fence, or one of nvprof's own messages.
bool is_csv_filler(std::string_view line) {
  return line.find_first_not_of(" \t\r\n,;|\"-:`\x1a") == std::string_view::npos ||
         (line.starts_with("==") && !contains_ignoring_case(line, "warning") &&
          !contains_ignoring_case(line, "error"));
}

class CsvChunkParser final : public ChunkParser {
 public:
  explicit CsvChunkParser(const CsvLayout& layout)
      : layout_(layout), row_(layout.separator, layout.header.size()), records_(layout, row_, batch_) {
    row_.align_cells_at(layout.cell_starts);
    width_ = layout.header.size();
    while (layout.header[width_ - 1].empty()) --width_;
  }

  ParsedChunk parse(std::string_view text, bool last) override {
    batch_.clear();
    std::size_t at = 0;
    for (lines_ = 0; at < text.size(); lines_ += row_.lines()) {
      const std::int64_t line = lines_ + 1;
      const std::size_t length = row_.read(text.substr(at), last);
      if (length == 0) break;
      const bool fits = !row_.cut_off() && (row_.size() == width_ || fit_row());
      if (!(fits && records_.add(line)) && !skip_row(text.substr(at, length), line, fits)) return {at, true};
      at += length;
    }
    return {at, false};
  }

  std::int64_t lines_in(std::string_view /*consumed*/) const override { return lines_; }

  void commit(TraceBuilder& builder, std::int64_t lines_before) override {
    builder.take(batch_, lines_before);
  }

 private:
  /// Allows empty cells at the end, and bare commas in a signature, which rocprofv2 once left unquoted.
  bool fit_row() {
    if (row_.size() < width_ || row_.size() > limits::csv_columns) return false;
    std::size_t filled = row_.size();
    while (filled > width_ && row_[filled - 1].empty()) --filled;
    if (filled <= layout_.header.size()) return true;

    const std::size_t name =
        layout_[layout_.has(CsvField::kernel_name) ? CsvField::kernel_name : CsvField::name].index;
    if (name == CsvColumn::absent) return false;
    const std::size_t extra = filled - width_;
    const bool signature = row_[name].find_first_of("<(") != std::string_view::npos &&
                           row_[name + extra].find_first_of(">)") != std::string_view::npos;
    if (signature) row_.join_cells(name, extra);
    return signature;
  }

  /// Returns false if the table ends before this row.
  bool skip_row(std::string_view text, std::int64_t line, bool fits) {
    // On a console, a blank line ends a report, and reports of any kind may follow.
    if (!layout_.cell_starts.empty() && trim(text).empty()) return false;
    if (is_csv_filler(text)) return true;
    std::string_view rest = text;
    if (const auto other = parse_csv_header(take_text_line(rest))) {
      // Each of nvprof's tables has units of its own.
      return other->header == layout_.header && other->separator == layout_.separator && !layout_.is_nvprof();
    }
    std::string problem;
    if (fits) {
      const CsvColumn& begin = layout_[CsvField::begin];
      problem = fmt::format("{} is {}, which is no time", begin.title, quoted_excerpt(row_[begin.index]));
    } else if (row_.cut_off()) {
      problem = "the file is cut off inside a cell";
    } else if (row_.size() == 1) {
      problem = fmt::format("{} is no row of the table", quoted_excerpt(trim(text)));
    } else {
      problem = fmt::format("{} where the header has {}{}", count_of(row_.size(), "cell"), width_,
                            text.ends_with('\n') ? "" : ", so the file seems cut off");
    }
    batch_.log().add(line, problem + "; row skipped",
                     !fits && !text.ends_with('\n') && row_.size() > 1 ? Loss::failed : Loss::none);
    return true;
  }

  const CsvLayout& layout_;
  std::size_t width_ = 0;  ///< Of the header, without empty cells at its end.
  std::int64_t lines_ = 0;
  TraceBatch batch_{&undouble_quotes};
  CsvRow row_;
  CsvRecords records_;
};

/// Finds the next header, and consumes the input up to the first row below it.
std::optional<CsvLayout> take_csv_header(Input& input, std::int64_t& lines) {
  const std::string_view head = input.head();
  for (std::string_view rest = head; !rest.empty();) {
    const std::string_view titles = take_text_line(rest);
    auto layout = parse_csv_header(titles, rest.substr(0, rest.find('\n')));
    if (!layout) continue;
    if (layout->header.size() > limits::csv_columns) {
      input.refuse(fmt::format("it has more than the limit of {} columns", limits::csv_columns));
    }
    for (std::string_view below = rest; !below.empty();) {
      const std::string_view line = take_text_line(below);
      if (take_unit_row(*layout, line)) rest = below;
      if (!is_csv_filler(line)) break;
    }
    const std::size_t used = head.size() - rest.size();
    lines += count_lines(head.substr(0, used));
    input.skip(used);
    return layout;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Trace> read_csv_trace(Input& input, const TraceOptions& options) {
  std::int64_t lines = 0;
  std::optional<CsvLayout> layout = take_csv_header(input, lines);
  if (!layout) return std::nullopt;
  const std::string_view format = layout->format;
  const std::string_view advice = layout->advice;
  TraceBuilder builder(input, options);
  builder.trace().clock = layout->clock;

  const ChunkFormat chunks{[](std::string_view text) { return text.rfind('\n') + 1; },
                           [&] { return std::make_unique<CsvChunkParser>(*layout); }, options.chunk_bytes};
  for (int tables = 1; layout; ++tables) {
    if (tables > limits::csv_tables) {
      input.refuse(fmt::format("it has more than the limit of {} tables", limits::csv_tables));
    }
    if (tables > 1 && layout->is_nvprof()) {
      builder.log().note("it holds the tables of several processes, and each counts time from its own start");
    }
    if (const auto complaint = settle_time_units(*layout, options.time_unit_s, builder.log()))
      input.refuse(*complaint);
    builder.trace().has_counters |= layout->has(CsvField::counter_name);
    builder.drop_repeated_rows(layout->has(CsvField::counter_name));
    layout = read_chunks(input, chunks, builder, lines) ? take_csv_header(input, lines) : std::nullopt;
  }
  return builder.finish(format, advice);
}

std::optional<std::string> explain_csv_without_events(std::string_view text) {
  for (text = text.substr(0, limits::head_bytes); !text.empty();) {
    if (auto explanation = explain_csv_header(take_text_line(text))) return explanation;
  }
  return std::nullopt;
}

}  // namespace ks
