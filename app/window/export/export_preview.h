// The picture that the export dialog would write, drawn again a moment after each change.
#pragma once

#include <QLabel>
#include <QTimer>

namespace ks {

class OutputFields;
class View;

class ExportPreview : public QLabel {
 public:
  ExportPreview(View& view, OutputFields& output);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void draw_again();

  View& view_;
  OutputFields& output_;
  QTimer pause_;
};

}  // namespace ks
