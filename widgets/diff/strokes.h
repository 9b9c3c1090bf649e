// The labels and strokes that the parts of the diff view share.
#pragma once

#include <QColor>
#include <QRectF>
#include <string_view>

#include "widgets/theme/fonts.h"

class QPainter;

namespace ks {

double label_width(std::string_view text, FontRole role = FontRole::label);
/// One line, centred in the box's height and shortened to its width.
void paint_label(QPainter& painter, const QRectF& box, std::string_view text, Qt::Alignment alignment,
                 const QColor& color, FontRole role = FontRole::label);
QColor margin_color();

}  // namespace ks
