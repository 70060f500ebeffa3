#include "emit/speller.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "emit/identifiers.hpp"
#include "emit/source_text.hpp"

namespace xieta {

std::string Speller::constant(const std::string& name) const {
  return in_c_ ? absl::AsciiStrToUpper(global(name)) : name;
}

std::string Speller::array(const std::string& name) const {
  return (in_c_ ? global("table_") : "detail::Table<>::") + name;
}

std::string Speller::cast(const std::string& type) const {
  return in_c_ ? "(" + type + ")" : "static_cast<" + type + ">";
}

std::string Speller::enumeration(const std::string& name,
                                 const std::vector<std::string>& values) const {
  const std::string type = global(name);
  const auto enumerators = in_c_ ? prefixed_enumerators(type, values) : scoped_enumerators(values);
  std::string lines;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool renamed = enumerators[i] != (in_c_ ? type + "_" : "") + values[i];
    lines += fmt::format("  {} = {},{}\n", enumerators[i], i,
                         renamed ? "  // " + string_literal(values[i]) : "");
  }
  if (in_c_) return fmt::format("typedef enum {{\n{}}} {};\n", lines, type);
  return fmt::format("enum class {} : {} {{\n{}}};\n", type, index_type(values.size()), lines);
}

std::string Speller::count(const std::string& name, std::size_t value) const {
  return in_c_ ? fmt::format("#define {} {}u\n", constant(name), value)
               : fmt::format("constexpr size_t {} = {};\n", name, value);
}

std::string Speller::function(const std::string& type, const std::string& name,
                              const std::string& parameters, const std::string& value) const {
  return fmt::format("{} {} {}({}) {{\n  return {}({});\n}}\n",
                     in_c_ ? "static inline" : "constexpr", global(type),
                     global(absl::AsciiStrToLower(name)), parameters, cast(global(type)), value);
}

std::string Speller::object(const std::string& type, const std::vector<Member>& members,
                            const std::vector<Method>& methods) const {
  std::string fields, functions;
  for (const auto& [declaration, zero] : members) {
    fields += fmt::format("  {}{};\n", declaration, in_c_ ? "" : " = " + zero);
  }
  for (const auto& [comment, result, name, parameters, body] : methods) {
    const std::string signature =
        in_c_ ? fmt::format("static inline {} {}({}* self{}{})", result, global(name), global(type),
                            parameters.empty() ? "" : ", ", parameters)
              : fmt::format("{} {}({})", result, name, parameters);
    functions += fmt::format("\n/// {}\n{} {{\n  {}\n}}\n",
                             absl::StrReplaceAll(comment, {{"\n", "\n/// "}}), signature, body);
  }
  if (in_c_) return fmt::format("typedef struct {{\n{}}} {};\n{}", fields, global(type), functions);
  functions =
      absl::StrReplaceAll(functions, {{"self->", "this->"}, {"\n\n", "\n\n  "}, {"\n", "\n  "}});
  absl::StripTrailingAsciiWhitespace(&functions);
  return fmt::format("class {} {{\n public:{}\n\n private:\n{}}};\n", type, functions, fields);
}

}  // namespace xieta
