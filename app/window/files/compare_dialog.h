// Asks for the two files or folders of a comparison.
#pragma once

#include <filesystem>
#include <functional>

class QWidget;

namespace ks {

using SidesChosen = std::function<void(const std::filesystem::path& ref, const std::filesystem::path& cmp)>;

void choose_sides(QWidget& window, const std::filesystem::path& suggested_ref, const SidesChosen& chosen);

}  // namespace ks
