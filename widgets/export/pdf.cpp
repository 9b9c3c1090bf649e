#include "widgets/export/pdf.h"

#include <qcustomplot.h>

#include <QBuffer>
#include <QPdfWriter>

#include "engine/base/error.h"

namespace ks {
namespace {

void set_pdf_page_size(QPdfWriter& writer, QSizeF size) {
  writer.setPageSize(
      QPageSize(size * 72 / logical_dots_per_inch, QPageSize::Point, {}, QPageSize::ExactMatch));
  writer.setPageMargins({});
}

}  // namespace

std::string draw_pdf(const QString& title, QSizeF page_size,
                     const std::function<void(QPdfWriter&, QCPPainter&)>& draw) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setTitle(title);
  writer.setCreator("KernelScope");
  writer.setResolution(logical_dots_per_inch);
  set_pdf_page_size(writer, page_size);
  QCPPainter painter;
  if (!painter.begin(&writer)) throw Error(ErrorKind::failed, "the PDF could not be started");
  draw(writer, painter);
  if (!painter.end()) throw Error(ErrorKind::failed, "the PDF could not be finished");
  return buffer.data().toStdString();
}

void start_pdf_page(QPdfWriter& writer, QSizeF page_size) {
  set_pdf_page_size(writer, page_size);
  if (!writer.newPage()) throw Error(ErrorKind::failed, "the PDF could not take another page");
}

}  // namespace ks
