#pragma once

#include <string>

#include "domain/alphabet.hpp"
#include "domain/coding.hpp"

namespace xieta {

enum class Language { cpp, c };

/// The names that every header begins with.
struct Vocabulary {
  std::string name;  ///< A plain identifier: the namespace in C++, the prefix in C.
  Language language;
  Symbols symbols;
  Coding coding;
};

/// The Input and Output types, their sizes, and the functions that make them from readings.
std::string symbol_declarations(const Vocabulary& vocabulary);

/// Declarations in their namespace, or with C linkage.
std::string scoped(const Vocabulary& vocabulary, const std::string& declarations);

}  // namespace xieta
