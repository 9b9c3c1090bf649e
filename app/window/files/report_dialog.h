// Asks for a report's title, notes and sections, which the document then keeps among its settings.
#pragma once

#include <QString>
#include <functional>

class QWidget;

namespace ks {

class Document;

/// `usual_title` stands in for an empty one. Cancel changes nothing.
void choose_report(QWidget& parent, Document& document, const QString& usual_title,
                   const std::function<void()>& chosen);

}  // namespace ks
