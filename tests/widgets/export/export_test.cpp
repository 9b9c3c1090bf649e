#include "widgets/export/export.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QSvgRenderer>

#include "engine/base/files.h"
#include "tests/support/failures.h"
#include "tests/support/results.h"
#include "widgets/impact/impact_view.h"

namespace ks::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Export : public testing::Test {
 protected:
  Export() { document.reset(small_offset_study()); }

  Document document;
  ImpactView view{document};
};

TEST_F(Export, APngHasTheSizeTimesTheScaleInTheThemeAskedFor) {
  const QImage image = render_image(view, {QSize(600, 400), 1.5, ThemeKind::dark});
  EXPECT_EQ(image.size(), QSize(900, 600));
  EXPECT_LT(image.pixelColor(899, 599).lightness(), 64);
  EXPECT_EQ(theme().kind, ThemeKind::light);
  EXPECT_EQ(render_image(view).pixelColor(0, 0), QColor(Qt::white));
}

TEST_F(Export, SvgAndPdfAreVectorsWithRealText) {
  const std::string svg = export_bytes(view, ExportFormat::svg);
  EXPECT_TRUE(QSvgRenderer(QByteArray::fromStdString(svg)).isValid());
  EXPECT_THAT(svg, AllOf(HasSubstr("on Test device, relative to I32</text>"), HasSubstr("sans-serif"),
                         Not(HasSubstr("<image"))));
  const std::string pdf = export_bytes(view, ExportFormat::pdf);
  EXPECT_TRUE(pdf.starts_with("%PDF"));
  EXPECT_NE(pdf.find("/FontFile2"), std::string::npos);
  EXPECT_EQ(pdf.find("/Subtype /Image"), std::string::npos);
}

TEST_F(Export, TheSelectionIsNotInThePicture) {
  const QImage plain = render_image(view, {.scale = 1});
  document.select({{MeasurementId{2}}});
  EXPECT_TRUE(render_image(view, {.scale = 1}) == plain);
}

TEST_F(Export, ANameWithMarkupOrAFormulaStaysText) {
  Dataset data = small_offset_study();
  for (Measurement& m : data.measurements) m.benchmark = "=<b>|x";
  document.reset(data);
  EXPECT_THAT(export_bytes(view, ExportFormat::csv), HasSubstr("\n'=<b>|x,"));
  EXPECT_THAT(export_bytes(view, ExportFormat::markdown),
              AllOf(HasSubstr("=\\<b\\>\\|x"), Not(HasSubstr("<b>"))));
  EXPECT_THAT(export_bytes(view, ExportFormat::svg), AllOf(HasSubstr("=&lt;b&gt;|x"), Not(HasSubstr("<b>"))));
}

TEST_F(Export, TheClipboardGetsAnImageOrText) {
  export_to_clipboard(view, ExportFormat::png, {QSize(400, 300), 1});
  EXPECT_EQ(QApplication::clipboard()->image().size(), QSize(400, 300));
  export_to_clipboard(view, ExportFormat::markdown);
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("| scan | I64 | 4 | 1.1000 |"));
  export_to_clipboard(view, ExportFormat::svg);
  EXPECT_TRUE(QApplication::clipboard()->mimeData()->hasFormat("image/svg+xml"));
}

TEST_F(Export, EachFailureSaysWhy) {
  const TemporaryFolder folder;
  const auto error_for = [&](const char* name, const ExportOptions& options = {}) {
    return message_thrown_by([&] { export_file(view, folder / name, export_format_of(name), options); });
  };
  EXPECT_THAT(error_for("a.jpg"), HasSubstr(".png, .svg, .pdf"));
  EXPECT_THAT(error_for("missing/a.svg"), HasSubstr("No such file"));
  EXPECT_THAT(error_for("a.png", {.scale = 1000}), HasSubstr("export SVG or PDF"));
  EXPECT_THAT(error_for("a.csv", {.table = 7}), HasSubstr("2: Outliers"));
  EXPECT_THAT(file_names_in(folder.path()), testing::IsEmpty());
}

}  // namespace
}  // namespace ks::test
