// Any view as a picture or a table: in memory, in a file or on the clipboard.
#pragma once

#include <QImage>
#include <QSize>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "widgets/theme/theme.h"
#include "widgets/view/view.h"

namespace ks {

enum class ExportFormat : std::uint8_t { png, svg, pdf, csv, markdown, chrome_json };

struct ExportFormatInfo {
  ExportFormat format;
  std::string_view extension;  ///< Without the dot.
  std::string_view title;      ///< Such as "PNG image".
};

std::span<const ExportFormatInfo> export_formats();
/// By extension, in any case. Throws an Error that lists the valid ones.
ExportFormat export_format_of(const std::filesystem::path& path);
/// Only a view of dispatches offers Chrome trace JSON.
bool offers_format(const View& view, ExportFormat format);

struct ExportOptions {
  std::optional<QSize> size;       ///< In logical pixels. Unset, the view's natural size.
  double scale = 2;                ///< PNG pixels per logical pixel.
  std::optional<ThemeKind> theme;  ///< Unset, the current one.
  std::size_t table = 0;           ///< Which of the view's tables a CSV holds.
};

/// Of a settled view. Throws an Error for a size that no chart can have.
QSize exported_size(const View& view, const ExportOptions& options);

// Each of these settles the view first, and throws an Error that says why it cannot be exported.

QImage render_image(View& view, const ExportOptions& options = {});
/// The content of the file.
std::string export_bytes(View& view, ExportFormat format, const ExportOptions& options = {});
/// The same in pieces, as a trace may be larger than memory.
void write_export(View& view, ExportFormat format, const ExportOptions& options,
                  const std::function<void(std::string_view)>& write);
/// A failure leaves an earlier file whole.
void export_file(View& view, const std::filesystem::path& path, ExportFormat format,
                 const ExportOptions& options);
void export_to_clipboard(View& view, ExportFormat format, const ExportOptions& options = {});

}  // namespace ks
