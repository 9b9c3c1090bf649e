// Shares the diff chart's room among its findings in words, its panels and its method.
#pragma once

#include <QRectF>
#include <QStringList>
#include <optional>
#include <vector>

#include "widgets/diff/diff_content.h"

namespace ks {

struct DiffLayout {
  static constexpr double note_height = 18;
  static constexpr double note_indent = 16;
  static constexpr double method_height = 15;

  /// One wrapped line of a finding. Only a finding's first line has a marker.
  struct NoteLine {
    QString text;
    std::optional<Verdict> marker;
  };
  struct Panel {
    DiffPanelKind kind;
    QRectF area;
    std::vector<std::size_t> rows;  ///< Those that it lists by name.
  };

  DiffLayout() = default;
  /// A picture travels without the window, so it carries its own method.
  DiffLayout(const DiffContent& content, QRectF room, bool has_method);

  /// The least width at which the panels read well, and the height that they and the words take at a width.
  static int natural_width(const DiffContent& content);
  static int natural_height(const DiffContent& content, double width);

  QRectF area;
  std::vector<NoteLine> notes;
  std::vector<Panel> panels;
  QStringList method;
};

}  // namespace ks
