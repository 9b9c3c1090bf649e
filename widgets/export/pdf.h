// A PDF in memory, drawn in the charts' own pixels.
#pragma once

#include <QSizeF>
#include <QString>
#include <functional>
#include <string>

class QCPPainter;
class QPdfWriter;

namespace ks {

/// A logical pixel is 1/96 inch, as in CSS.
inline constexpr int logical_dots_per_inch = 96;

/// The bytes of a file whose pages `draw` fills. The first page has `page_size`, in logical pixels.
std::string draw_pdf(const QString& title, QSizeF page_size,
                     const std::function<void(QPdfWriter&, QCPPainter&)>& draw);
/// Ends the page that is being drawn, and starts one of this size.
void start_pdf_page(QPdfWriter& writer, QSizeF page_size);

}  // namespace ks
