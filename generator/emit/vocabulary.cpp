#include "emit/vocabulary.hpp"

#include <fmt/format.h>

#include <span>

#include "emit/identifiers.hpp"
#include "emit/source_text.hpp"
#include "emit/speller.hpp"

namespace xieta {
namespace {

/// Bins::bin() as one expression, which is all that a C++11 constexpr function may hold.
std::string binary_search(std::span<const Scaled> edges, std::size_t first_bin) {
  if (edges.empty()) return std::to_string(first_bin);
  const std::size_t half = edges.size() / 2;
  return fmt::format("(reading < {} ?{}{} : {})", edges[half], edges.size() > 4 ? "\n      " : " ",
                     binary_search(edges.first(half), first_bin),
                     binary_search(edges.subspan(half + 1), first_bin + half + 1));
}

std::string bin_function(const Speller& spell, const std::string& type, const Field& field) {
  if (!field.bins) return "";
  return fmt::format(
      "\n/// The bin of {}, given as floor(value * 1e{}).\n{}", string_literal(field.column),
      field.bins->decimals,
      spell.function(type, "bin_" + type, "int32_t reading", binary_search(field.bins->edges, 0)));
}

std::string coding_functions(const Speller& spell, const std::string& type,
                             const std::vector<Field>& fields) {
  if (fields.empty()) return "";
  if (fields.size() == 1) return bin_function(spell, type, fields.front());
  std::string text;
  std::vector<std::string> parameters;
  std::vector<std::string> terms;
  std::size_t weight = symbol_names(fields).size();
  for (const Field& field : fields) {
    const std::string place = std::to_string(terms.size() + 1);
    const std::string part = prefixed_enumerators(type + place, {field.column}).front();
    text += "\n" + spell.enumeration(part, field.values) + bin_function(spell, part, field);
    weight /= field.values.size();
    parameters.push_back(fmt::format("{} part{}", spell.global(part), place));
    terms.push_back(fmt::format("{}(part{}) * {}u", spell.cast("size_t"), place, weight));
  }
  return text + "\n/// The symbol that these columns make together.\n" +
         spell.function(type, "make_" + type, fmt::format("{}", fmt::join(parameters, ", ")),
                        fmt::format("{}", fmt::join(terms, " + ")));
}

}  // namespace

std::string symbol_declarations(const Vocabulary& vocabulary) {
  const Speller spell(vocabulary);
  const auto& [inputs, outputs] = vocabulary.symbols;
  return fmt::format(
      "/// What to send to the plant.\n{}{}\n/// What the plant answers.\n{}{}\n{}{}",
      spell.enumeration("Input", inputs.names()),
      coding_functions(spell, "Input", vocabulary.coding.input),
      spell.enumeration("Output", outputs.names()),
      coding_functions(spell, "Output", vocabulary.coding.output),
      spell.count("input_count", inputs.size()), spell.count("output_count", outputs.size()));
}

std::string scoped(const Vocabulary& vocabulary, const std::string& declarations) {
  if (vocabulary.language == Language::cpp) {
    return fmt::format("namespace {0} {{\n\n{1}\n}}  // namespace {0}\n", vocabulary.name,
                       declarations);
  }
  return fmt::format(
      "#ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{}\n#ifdef __cplusplus\n}}\n#endif\n",
      declarations);
}

}  // namespace xieta
