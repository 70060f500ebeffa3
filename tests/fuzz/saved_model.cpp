#include "emit/saved_model.hpp"

#include <sstream>

#include "domain/expand.hpp"
#include "domain/successors.hpp"
#include "domain/untried.hpp"
#include "harness.hpp"
#include "read/model_file.hpp"

namespace xieta::fuzz {
namespace {

std::string text_of(const Ensemble& saved) {
  std::ostringstream text;
  write_saved_model(text, saved);
  return text.str();
}

}  // namespace

void try_file(const std::string& path) {
  Ensemble saved;
  if (!accepts([&] { saved = read_saved_model(TextFile(path)); })) return;
  // Longer delays are sound, but too slow to try by the thousand.
  const auto is_quick = [](const Fitted& fitted) { return expanded_branches(fitted) < 1e4; };
  if (!std::ranges::all_of(saved.components, is_quick)) return;
  const Model model = expanded(saved);
  situations(model);
  const Successors successor(model);
  for (State state : model.states()) {
    expect(successor(state, Step()) < model.size(), "every step leads to a state");
  }
  const MemoryFile again(text_of(saved));
  expect(text_of(read_saved_model(TextFile(again.path()))) == text_of(saved),
         "it saves as it read");
}

}  // namespace xieta::fuzz
