// Between the engine's UTF-8 text and Qt's, without a user's text ever being read as markup.
#pragma once

#include <QFont>
#include <QPointF>
#include <QString>
#include <QStringList>
#include <string_view>

class QPainter;

namespace ks {

inline QString to_qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Rich text that shows `text` literally in a tooltip, with long lines broken. Empty stays empty.
QString plain_tooltip(std::string_view text);

/// Menus, tabs and buttons read an ampersand as marking a shortcut key.
QString without_mnemonics(QString text);

/// One line no wider than `width`, with the middle left out if need be.
QString elide_text(std::string_view text, const QFont& font, double width);
/// Breaks between words where it can. The last line ends in an ellipsis if text is left over.
QStringList wrap_text(std::string_view text, const QFont& font, double width, int max_lines);
/// One line in the painter's font, centred vertically on `anchor`, and left, centred or right of it.
void draw_text(QPainter& painter, QPointF anchor, const QString& text,
               Qt::Alignment alignment = Qt::AlignLeft);

}  // namespace ks
