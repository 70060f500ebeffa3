#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace xieta {

/// Distinct enumerators for a C++ `enum class`, one for each of the distinct `names`. A name that
/// is safe as it stands is kept. None is a keyword, is reserved, or looks like a vendor's macro.
std::vector<std::string> scoped_enumerators(const std::vector<std::string>& names);

/// The same for C, where `prefix` and an underscore stand in for the scope.
std::vector<std::string> prefixed_enumerators(std::string_view prefix,
                                              const std::vector<std::string>& names);

/// Letters, digits and single underscores between them, starting with a letter.
bool is_plain_identifier(std::string_view name);

/// Whether a namespace of this name would clash with the language, its library or a likely macro.
bool is_taken_globally(std::string_view name);

}  // namespace xieta
