// The line icons in resources/icons, sharp at any scale and coloured by the theme.
#pragma once

#include <QColor>
#include <QIcon>
#include <QString>

namespace ks {

/// Without a colour, the icon follows the colour of text.
QIcon line_icon(const QString& name, const QColor& color = {});

}  // namespace ks
