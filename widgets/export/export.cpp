#include "widgets/export/export.h"

#include <fmt/format.h>

#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <array>

#include "engine/analysis/timeline/chrome_trace.h"
#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/export/picture.h"

namespace ks {
namespace {

constexpr QSize smallest_chart(240, 160);
constexpr QSize largest_chart(32767, 32767);

void require_content(View& view) {
  view.settle();
  const std::string missing = view.missing_data();
  if (!missing.empty()) throw Error(ErrorKind::bad_input, "nothing to export. " + missing);
}

std::string exported_csv(const View& view, std::size_t index) {
  const std::vector<Table> tables = view.tables();
  if (index < tables.size()) return to_csv(tables[index]);
  std::string message =
      fmt::format("there is no table {}; this view has {}", index + 1, count_of(tables.size(), "table"));
  for (std::size_t i = 0; i < tables.size(); ++i)
    message += fmt::format("\n  {}: {}", i + 1, printable(tables[i].title));
  throw Error(ErrorKind::bad_input, message);
}

}  // namespace

std::span<const ExportFormatInfo> export_formats() {
  static constexpr std::array<ExportFormatInfo, 6> formats{{
      {ExportFormat::png, "png", "PNG image"},
      {ExportFormat::svg, "svg", "SVG drawing"},
      {ExportFormat::pdf, "pdf", "PDF document"},
      {ExportFormat::csv, "csv", "CSV table"},
      {ExportFormat::markdown, "md", "Markdown"},
      {ExportFormat::chrome_json, "json", "Chrome trace JSON"},
  }};
  return formats;
}

ExportFormat export_format_of(const std::filesystem::path& path) {
  std::vector<std::string> extensions;
  for (const ExportFormatInfo& info : export_formats()) {
    extensions.push_back(fmt::format(".{}", info.extension));
    if (equals_ignoring_case(path.extension().string(), extensions.back())) return info.format;
  }
  throw Error(ErrorKind::bad_input,
              fmt::format("{}: the name must end in one of {}", path.string(), join(extensions, ", ")));
}

bool offers_format(const View& view, ExportFormat format) {
  return format != ExportFormat::chrome_json || view.shows_dispatches();
}

QSize exported_size(const View& view, const ExportOptions& options) {
  if (!options.size) return view.picture_size().boundedTo(largest_chart);
  const QSize size = *options.size;
  if (size.expandedTo(smallest_chart).boundedTo(largest_chart) == size) return size;
  throw Error(ErrorKind::bad_input,
              fmt::format("a chart cannot be {}x{}; sizes go from {}x{} to {}x{}", size.width(),
                          size.height(), smallest_chart.width(), smallest_chart.height(),
                          largest_chart.width(), largest_chart.height()));
}

QImage render_image(View& view, const ExportOptions& options) {
  const ScopedTheme scoped(options.theme.value_or(theme().kind));
  require_content(view);
  return raster_picture(view, exported_size(view, options), options.scale);
}

void write_export(View& view, ExportFormat format, const ExportOptions& options,
                  const std::function<void(std::string_view)>& write) {
  if (!offers_format(view, format))
    throw Error(ErrorKind::bad_input, "only the timeline exports as Chrome trace JSON");
  const ScopedTheme scoped(options.theme.value_or(theme().kind));
  require_content(view);
  switch (format) {
    case ExportFormat::png: write(png_picture(view, exported_size(view, options), options.scale)); break;
    case ExportFormat::svg: write(svg_picture(view, exported_size(view, options))); break;
    case ExportFormat::pdf: write(pdf_picture(view, exported_size(view, options))); break;
    case ExportFormat::csv: write(exported_csv(view, options.table)); break;
    case ExportFormat::markdown: write(view.markdown()); break;
    case ExportFormat::chrome_json:
      write_chrome_trace(view.document().data(), view.document().filter(), write);
      break;
  }
}

std::string export_bytes(View& view, ExportFormat format, const ExportOptions& options) {
  std::string bytes;
  write_export(view, format, options, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

void export_file(View& view, const std::filesystem::path& path, ExportFormat format,
                 const ExportOptions& options) {
  PendingFile file(path);
  write_export(view, format, options, [&](std::string_view piece) { file.write(piece); });
  file.commit();
}

void export_to_clipboard(View& view, ExportFormat format, const ExportOptions& options) {
  auto content = std::make_unique<QMimeData>();
  if (format == ExportFormat::png) {
    content->setImageData(render_image(view, options));
  } else {
    const std::string bytes = export_bytes(view, format, options);
    if (format != ExportFormat::pdf) content->setText(to_qt(bytes));
    if (format == ExportFormat::pdf) content->setData("application/pdf", QByteArray::fromStdString(bytes));
    if (format == ExportFormat::svg) content->setData("image/svg+xml", QByteArray::fromStdString(bytes));
    if (format == ExportFormat::csv) content->setData("text/csv", QByteArray::fromStdString(bytes));
  }
  QApplication::clipboard()->setMimeData(content.release());
}

}  // namespace ks
