#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/controller.hpp"
#include "domain/traces.hpp"

// Short texts for the terminal, drawings and pages. Each output still escapes them in its own way.
namespace xieta {

/// At most `width` characters, with a picture such as ␊ for each control character. The middle is
/// cut, since long names tend to differ at their ends.
std::string legible(std::string_view text, std::size_t width = 40);

/// Such as "ack, lost and 3 more", with `most` names at most.
std::string listed(std::span<const Output> outputs, const Symbols& symbols, std::size_t most);

/// Such as "fast:lost, slow:ack".
std::string listed(std::span<const Step> steps, const Symbols& symbols);

/// The outputs that lead from `node` to each of its successors.
std::map<Node, std::vector<Output>> exits(const Controller& controller, Node node);

/// A line for the terminal. Those that continue it have no label.
std::string labelled(std::string_view label, std::string_view text);

}  // namespace xieta
