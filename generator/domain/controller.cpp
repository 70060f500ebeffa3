#include "domain/controller.hpp"

#include <xieta/dice.h>

namespace xieta {

std::size_t Controller::most_detours() const {
  std::size_t most = 0;
  for (const auto& ways : detours) most = std::max(most, ways.size());
  return most;
}

Node Controller::landing(Node node, std::uint32_t& dice) const {
  if (!is_randomised()) return node;
  std::uint32_t draw = xieta_draw(&dice);
  for (const auto& [to, chance] : detours[node]) {
    if (draw < chance) return to;
    draw -= chance;
  }
  return node;
}

}  // namespace xieta
