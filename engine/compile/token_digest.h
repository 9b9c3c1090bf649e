// Tells whether two preprocessed sources must compile to the same code.
#pragma once

#include <string>
#include <string_view>

namespace ks {

enum class LineNumbers : bool { ignored, kept };

/// Leaves out blank lines, indentation and line numbers, which are all that a comment leaves behind. They
/// count if they are `kept`, as debugging information needs, or if the code asks the compiler where it is.
/// The name of the scratch folder never counts.
std::string token_digest(std::string_view preprocessed, std::string_view scratch, LineNumbers lines);

}  // namespace ks
