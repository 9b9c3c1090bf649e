// Each setting is changed in the window, and must give the same figures wherever the view goes from there.
#include <QAbstractItemView>
#include <QColorDialog>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QStatusBar>
#include <QTableView>
#include <QWheelEvent>
#include <algorithm>

#include "app/window/workspace/workspace.h"
#include "engine/base/escape.h"
#include "engine/store/store.h"
#include "tests/app/window/window_test.h"
#include "tests/support/program.h"
#include "tests/support/trace_builder.h"
#include "widgets/export/export.h"
#include "widgets/plots/plot.h"

namespace ks::test {
namespace {

/// Two devices, of which the second lacks a size, with two sides, and a short trace.
Dataset results_for_every_view() {
  Dataset data{.format = "kscope"};
  for (const Measurement& result : offset_results().measurements) {
    for (const std::string device : {"GPU A", "GPU B"}) {
      for (const std::string type : {"I8", "F64"}) {
        if (device == "GPU B" && type == "I8") continue;
        Measurement ref = result;
        ref.axes.set("T", type);
        ref.device = device;
        ref.build = ref_label;
        ref.noise = 0.001;
        const std::size_t step = data.measurements.size() / 2;
        ref.time_s = result.time_s.value_or(0) * (100 + static_cast<double>(step * step % 17));
        ref.metrics.set(bandwidth_metric, 1e6 / ref.time_s.value_or(0));
        ref.metrics.set(flop_rate_metric, 1e5 * static_cast<double>(step + 1) / ref.time_s.value_or(0));
        Measurement cmp = ref;
        cmp.build = cmp_label;
        cmp.time_s = ref.time_s.value_or(0) * (1 + 0.025 * static_cast<double>(step % 5));
        data.measurements.insert(data.measurements.end(), {ref, cmp});
      }
    }
  }
  for (Nanoseconds i = 0; i < 12; ++i)
    add_dispatch(data, i % 3 == 0 ? "void scan<int>()" : "void scan<long>()", i * 1'000'000,
                 i * 1'050'000 + 90'000);
  return data;
}

enum class Control : std::uint8_t { choice, field, dialog_field, color, tick, wheel, span };

struct SettingChange {
  const char* name;
  const char* view;
  Control control;
  const char* widget;
  const char* value;
};

std::ostream& operator<<(std::ostream& stream, const SettingChange& change) {
  return stream << change.name;
}

struct Shown {
  std::vector<std::string> findings;
  /// The rows of the main table on screen, as Markdown has them.
  std::vector<std::string> rows;
  std::string picture;

  bool operator==(const Shown&) const = default;
};

class EverySetting : public WindowTest, public testing::WithParamInterface<SettingChange> {
 protected:
  View& view() {
    View& current = *window().findChild<Workspace*>()->current_view();
    current.settle();
    return current;
  }

  Shown shown() {
    Shown all{view().findings(), {}, export_bytes(view(), ExportFormat::png, {.theme = ThemeKind::light})};
    const auto tables = view().findChildren<QTableView*>();
    const auto on_screen = std::ranges::find_if(tables, &QWidget::isVisible);
    const QAbstractItemModel& model = *(on_screen == tables.end() ? tables.front() : *on_screen)->model();
    for (int row = 0; row < model.rowCount(); ++row) {
      std::string& line = all.rows.emplace_back();
      for (int column = 0; column < model.columnCount(); ++column) {
        // The timeline's column of colour swatches has no heading.
        if (model.headerData(column, Qt::Horizontal).toString().isEmpty()) continue;
        line += "| " + escape_markdown(model.index(row, column).data().toString().toStdString()) + " ";
      }
    }
    return all;
  }

  void pick(const SettingChange& change) {
    auto& box = find<QComboBox>(change.widget);
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findText(change.value), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
  }

  void pick_first_color(const SettingChange& change) {
    QMenu* menu = find<QPushButton>(change.widget).menu();
    emit menu->aboutToShow();
    menu->actions().at(0)->trigger();
    auto* picker = window().findChild<QColorDialog*>();
    picker->setCurrentColor(QColor(change.value));
    picker->accept();
  }

  void turn_wheel(QWidget& chart) {
    chart.grab();
    const QPointF place(chart.width() * 0.3, chart.height() * 0.6);
    QWheelEvent turn(place, chart.mapToGlobal(place), {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&chart, &turn);
  }

  void drag_span(QWidget& canvas) {
    const QPoint start(canvas.width() / 3, canvas.height() - 10);
    const QPoint end = start + QPoint(canvas.width() / 3, 0);
    QTest::mousePress(&canvas, Qt::LeftButton, Qt::ShiftModifier, start);
    QTest::mouseMove(&canvas, end);
    QTest::mouseRelease(&canvas, Qt::LeftButton, Qt::ShiftModifier, end);
  }

  void make(const SettingChange& change) {
    const bool is_in_dialog = std::string_view(change.widget).starts_with("export_");
    if (is_in_dialog) press(Qt::Key_E, Qt::ControlModifier);
    switch (change.control) {
      case Control::choice: pick(change); break;
      case Control::dialog_field: type(change.widget, change.value); break;
      case Control::field:
        type(change.widget, change.value);
        press(Qt::Key_Return);
        break;
      case Control::color: pick_first_color(change); break;
      case Control::tick: click(change.widget); break;
      case Control::wheel:
        turn_wheel(*change.widget == 0 ? *view().findChild<Plot*>() : find(change.widget));
        break;
      case Control::span: drag_span(find(change.widget)); break;
    }
    if (is_in_dialog) click("keep_settings");
  }

  std::string written_by(Qt::Key key, const std::string& name) {
    press(key, Qt::ControlModifier);
    click("to_file");
    choose_path(path(name));
    wait_until(
        [&] {
          return window().statusBar()->currentMessage().endsWith(name.c_str()) || visible("notice_error");
        },
        name);
    return read_file(path(name));
  }

  std::string exported_from_saved_file(const char* format) {
    return run_kernelscope({"export", path("all.kscope"), "--format", format, "-o", "-"}).out;
  }
};

TEST_P(EverySetting, GivesTheSameFiguresInTheExportTheReportAndTheReopenedFile) {
  const SettingChange& change = GetParam();
  Dataset results = results_for_every_view();
  results.views[window_settings] = {.view = change.view, .sections = change.view};
  save_dataset(results, path("all.kscope"));
  open_file(path("all.kscope"));
  const Shown before = shown();
  make(change);
  const Shown after = shown();
  ASSERT_FALSE(after == before) << "the change did nothing";

  EXPECT_TRUE(written_by(Qt::Key_E, "chart.png") == after.picture);
  const std::string report = written_by(Qt::Key_P, "report.md");
  EXPECT_TRUE(read_file(path("report-images") / (change.view + std::string(".png"))) == after.picture);
  for (const std::string& finding : after.findings) EXPECT_THAT(report, HasSubstr(escape_markdown(finding)));
  ASSERT_FALSE(after.rows.empty());
  std::string rows;
  for (const std::string& row : after.rows) rows += row + "|\n";
  EXPECT_THAT(report, testing::AnyOf(HasSubstr("- |\n" + rows), HasSubstr(": |\n" + rows)));

  const std::string csv = export_bytes(view(), ExportFormat::csv);
  EXPECT_EQ(std::ranges::count(csv, '\n'), after.rows.size() + 1);
  press(Qt::Key_S, Qt::ControlModifier);
  wait_until([&] { return read_store(path("all.kscope")).views != results.views; }, "the save");
  EXPECT_EQ(exported_from_saved_file("csv"), csv);
  EXPECT_TRUE(exported_from_saved_file("png") == after.picture);

  start_window();
  open_file(path("all.kscope"));
  EXPECT_EQ(current_view(), change.view);
  const Shown reopened = shown();
  EXPECT_EQ(reopened.findings, after.findings);
  EXPECT_EQ(reopened.rows, after.rows);
  EXPECT_TRUE(reopened.picture == after.picture);
}

constexpr SettingChange setting_changes[]{
    {"ImpactAxis", "impact", Control::choice, "impact_axis", "Elements"},
    {"ImpactBaseline", "impact", Control::choice, "impact_baseline", "I64"},
    {"ImpactSplit", "impact", Control::choice, "impact_split", "T"},
    {"ImpactUnsplit", "impact", Control::choice, "impact_split", "Nothing"},
    {"ImpactConfigurations", "impact", Control::choice, "impact_configurations", "All"},
    {"ImpactTop", "impact", Control::dialog_field, "export_top", "1"},
    {"ImpactFilter", "impact", Control::field, "filter", "select -Elements>2^16"},
    {"DiffMargin", "diff", Control::field, "diff_margin", "6%"},
    {"DiffHeatColumns", "diff", Control::choice, "diff_heat_x", "Device"},
    {"DiffHeatLines", "diff", Control::choice, "diff_heat_y", "OffsetT"},
    {"DiffRows", "diff", Control::choice, "diff_row_choice", "Changed"},
    {"DiffRefName", "diff", Control::dialog_field, "export_ref_name", "main"},
    {"DiffCmpName", "diff", Control::dialog_field, "export_cmp_name", "tuned"},
    {"DiffTop", "diff", Control::dialog_field, "export_top", "3"},
    {"DiffPanel", "diff", Control::choice, "export_panel", "The heat map"},
    {"DiffColor", "diff", Control::color, "export_colors", "#123456"},
    {"ThroughputBenchmark", "throughput", Control::choice, "throughput_benchmark", "select"},
    {"ThroughputMetric", "throughput", Control::choice, "throughput_metric", "Time"},
    {"ThroughputAxis", "throughput", Control::choice, "throughput_axis", "T"},
    {"ThroughputSeries", "throughput", Control::choice, "throughput_split", "OffsetT"},
    {"ThroughputScale", "throughput", Control::choice, "throughput_scale", "Log"},
    {"ThroughputVerdict", "throughput", Control::field, "filter", "slower"},
    {"ThroughputZoom", "throughput", Control::wheel, "", ""},
    {"RooflineTitle", "roofline", Control::dialog_field, "export_title", "My title"},
    {"RooflineFontSize", "roofline", Control::dialog_field, "export_font_size", "12"},
    {"TimelineGrouping", "timeline", Control::tick, "timeline_by_template", ""},
    {"TimelineZoom", "timeline", Control::wheel, "timeline_canvas", ""},
    {"TimelineSpan", "timeline", Control::span, "timeline_canvas", ""},
};

INSTANTIATE_TEST_SUITE_P(InTheWindow, EverySetting, testing::ValuesIn(setting_changes),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace ks::test
