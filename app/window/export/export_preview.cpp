#include "app/window/export/export_preview.h"

#include <algorithm>

#include "app/window/export/output_fields.h"

namespace ks {

ExportPreview::ExportPreview(View& view, OutputFields& output) : view_(view), output_(output) {
  setObjectName("export_preview");
  setAccessibleName("Preview");
  setAlignment(Qt::AlignCenter);
  setTextFormat(Qt::PlainText);
  setWordWrap(true);
  setBackgroundRole(QPalette::Mid);
  setAutoFillBackground(true);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  setMinimumSize(280, 200);
  pause_.setSingleShot(true);
  pause_.setInterval(80);
  connect(&pause_, &QTimer::timeout, this, &ExportPreview::draw_again);
  connect(&output, &OutputFields::changed, &pause_, qOverload<>(&QTimer::start));
  connect(&view.document(), &Document::settings_changed, &pause_, qOverload<>(&QTimer::start));
}

void ExportPreview::resizeEvent(QResizeEvent* /*event*/) {
  pause_.start();
}

void ExportPreview::draw_again() {
  if (!isVisible()) return;
  if (!output_.is_picture()) return setText("This format holds the figures, and no picture.");
  try {
    view_.settle();
    output_.show_fitted_size();
    ExportOptions options = output_.options();
    const QSizeF whole = options.size.value_or(view_.picture_size());
    const QSizeF room = size() - QSize(16, 16);
    options.scale =
        std::min(room.width() / whole.width(), room.height() / whole.height()) * devicePixelRatioF();
    QImage picture = render_image(view_, options);
    picture.setDevicePixelRatio(devicePixelRatioF());
    setPixmap(QPixmap::fromImage(std::move(picture)));
  } catch (const std::exception& error) {
    setText(error.what());
  }
}

}  // namespace ks
