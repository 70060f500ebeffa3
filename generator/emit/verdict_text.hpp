#pragma once

#include <string>

#include "assess/verdict.hpp"

// The verdict in words, as the terminal, the summary and the report all give it. Symbols are as the
// log spells them: each output escapes them in its own way.
namespace xieta {

/// One plain sentence, which begins "Ship it", "Keep" or "Log more".
std::string sentence(const Verdict& verdict, const Symbols& symbols, double discount);

/// Such as "random inputs", "always sending fast" or "your rule".
std::string rival_name(const Rival& rival, const Symbols& symbols);

/// Such as "estimated on held-out data".
std::string basis_label(Verdict::Basis basis);

/// Such as "fast after slow:ack, fast:lost (tried 3 times)".
std::string described(const CoverageGap& gap, const Symbols& symbols);

}  // namespace xieta
