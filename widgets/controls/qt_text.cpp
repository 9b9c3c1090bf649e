#include "widgets/controls/qt_text.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QTextLayout>

#include "engine/base/escape.h"

namespace ks {
namespace {

constexpr QChar zero_width_space(0x200b);
constexpr QChar word_joiner(0x2060);

/// A name, a flag or a unit stays whole if a line can hold it. A longer_one_like_this may break at its parts.
QString with_break_marks(const QString& text, const QFontMetricsF& metrics, double width) {
  QStringList words = text.split(' ');
  for (QString& word : words) {
    if (metrics.horizontalAdvance(word) > width) {
      word.replace('_', QString('_') + zero_width_space);
    } else {
      for (const QChar joint : {u'-', u'/'}) word.replace(joint, QString(joint) + word_joiner);
    }
  }
  return words.join(' ');
}

}  // namespace

QString plain_tooltip(std::string_view text) {
  if (text.empty()) return {};
  constexpr qsizetype line_length = 110;
  constexpr qsizetype max_lines = 60;
  QStringList lines;
  for (QString line : to_qt(printable_lines(text)).split('\n')) {
    while (line.size() > line_length && lines.size() < max_lines) {
      const qsizetype after_space = line.lastIndexOf(' ', line_length - 1) + 1;
      const qsizetype end = after_space > line_length / 2 ? after_space : line_length;
      lines << line.left(end);
      line.remove(0, end);
    }
    if (lines.size() >= max_lines) {
      lines << "…";
      break;
    }
    lines << line;
  }
  return "<p style='white-space:pre'>" + lines.join('\n').toHtmlEscaped() + "</p>";
}

QString without_mnemonics(QString text) {
  return text.replace('&', "&&");
}

QString elide_text(std::string_view text, const QFont& font, double width) {
  return QFontMetricsF(font).elidedText(to_qt(printable(text)), Qt::ElideMiddle, width);
}

QStringList wrap_text(std::string_view text, const QFont& font, double width, int max_lines) {
  QStringList lines;
  if (text.empty()) return lines;
  QTextOption option;
  option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  const QFontMetricsF metrics(font);
  QTextLayout layout(with_break_marks(to_qt(printable(text)), metrics, width), font);
  layout.setTextOption(option);
  layout.beginLayout();
  for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
    line.setLineWidth(width);
    if (lines.size() + 1 == max_lines) {
      lines << metrics.elidedText(layout.text().mid(line.textStart()), Qt::ElideRight, width);
      break;
    }
    lines << layout.text().mid(line.textStart(), line.textLength()).trimmed();
  }
  layout.endLayout();
  for (QString& line : lines) line.remove(zero_width_space).remove(word_joiner);
  return lines;
}

void draw_text(QPainter& painter, QPointF anchor, const QString& text, Qt::Alignment alignment) {
  const QFontMetricsF metrics(painter.font());
  const double share =
      alignment.testFlag(Qt::AlignRight) ? 1 : (alignment.testFlag(Qt::AlignHCenter) ? 0.5 : 0);
  const double shift = share == 0 ? 0 : share * metrics.horizontalAdvance(text);
  painter.drawText(anchor + QPointF(-shift, metrics.capHeight() / 2), text);
}

}  // namespace ks
