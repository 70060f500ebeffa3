#include "emit/labels.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

namespace xieta {

std::string legible(std::string_view text, std::size_t width) {
  std::vector<std::string> characters;
  for (const char c : text) {
    if (absl::ascii_iscntrl(c)) {
      // Unicode's control pictures, from U+2400, are in the order of ASCII but for DEL.
      characters.push_back({'\xE2', '\x90', c == '\x7F' ? '\xA1' : static_cast<char>('\x80' + c)});
    } else if ((c & 0xC0) == 0x80 && !characters.empty()) {
      characters.back() += c;
    } else {
      characters.emplace_back(1, c);
    }
  }
  if (characters.size() > width) {
    *characters.erase(characters.begin() + width / 2, characters.end() - (width + 1) / 2) = "…";
  }
  return fmt::format("{}", fmt::join(characters, ""));
}

std::string listed(std::span<const Output> outputs, const Symbols& symbols, std::size_t most) {
  std::vector<std::string> names;
  for (const Output output : outputs.first(std::min(most, outputs.size()))) {
    names.push_back(legible(symbols.outputs[output]));
  }
  const std::size_t rest = outputs.size() - names.size();
  return fmt::format("{}{}", fmt::join(names, ", "),
                     rest > 0 ? fmt::format(" and {} more", rest) : "");
}

std::string listed(std::span<const Step> steps, const Symbols& symbols) {
  std::vector<std::string> names;
  for (const auto& [input, output] : steps) {
    names.push_back(legible(symbols.inputs[input]) + ':' + legible(symbols.outputs[output]));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

std::map<Node, std::vector<Output>> exits(const Controller& controller, Node node) {
  std::map<Node, std::vector<Output>> outputs_to;
  for (Output output : controller.symbols.outputs.all()) {
    outputs_to[controller.next(node, output)].push_back(output);
  }
  return outputs_to;
}

std::string labelled(std::string_view label, std::string_view text) {
  return fmt::format("{:12}{}\n", label, text);
}

}  // namespace xieta
