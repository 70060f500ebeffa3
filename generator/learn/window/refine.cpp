#include "learn/window/cluster.hpp"

#include <algorithm>
#include <map>

namespace xieta {
namespace {

/// A history is tried against this many parts of its block, which keeps time linear. Beyond them it
/// joins only histories with just the same successors.
constexpr std::size_t max_parts = 64;

/// (step, successor), sorted by step, for the steps whose successor is known.
using Signature = std::vector<std::pair<std::size_t, std::size_t>>;

/// A history's suffixes have seen every step that leads from it to a history with evidence, even
/// the steps that the history itself never showed.
Signature known_successors(const CountedHistories& histories, State state) {
  const Model& model = histories.model;
  const std::size_t outputs = model.symbols.outputs.size();
  Signature successors;
  for (int level = 0; level < 2; ++level, state = model.fallback[state]) {
    for (Input input : model.symbols.inputs.all()) {
      for (const Branch& branch : model.row(state, input)) {
        if (histories.complete[branch.next]) {
          successors.emplace_back(input * outputs + branch.output, branch.next);
        }
      }
    }
  }
  std::ranges::sort(successors);
  successors.erase(std::unique(successors.begin(), successors.end()), successors.end());
  return successors;
}

bool agree(const Signature& part, const Signature& history) {
  return std::ranges::all_of(history, [&](const auto& entry) {
    const auto found =
        std::ranges::lower_bound(part, entry.first, {}, &Signature::value_type::first);
    return found == part.end() || found->first != entry.first || found->second == entry.second;
  });
}

template <class SignatureOf>
Groups split(const std::vector<State>& block, SignatureOf signature_of) {
  if (block.size() == 1) return {block};
  Groups parts;
  std::vector<Signature> rivals;
  absl::flat_hash_map<Signature, std::size_t> part_of;
  for (const State state : block) {
    const auto [place, added] = part_of.try_emplace(signature_of(state), parts.size());
    auto& [signature, part] = *place;
    if (added) {
      const auto fits = [&own = signature](const Signature& rival) { return agree(rival, own); };
      if (const auto rival = std::ranges::find_if(rivals, fits); rival != rivals.end()) {
        part = rival - rivals.begin();
        Signature both;
        std::ranges::set_union(*rival, signature, std::back_inserter(both));
        *rival = std::move(both);
      } else {
        parts.emplace_back();
        if (rivals.size() < max_parts) rivals.push_back(signature);
      }
    }
    parts[part].push_back(state);
  }
  return parts;
}

}  // namespace

Groups split_until_deterministic(const CountedHistories& histories, Groups clusters) {
  std::vector<std::size_t> block_of(histories.model.size());
  const auto signature_of = [&](State state) {
    Signature signature = known_successors(histories, state);
    for (auto& entry : signature) entry.second = block_of[entry.second];
    return signature;
  };
  for (Groups blocks = std::move(clusters);;) {
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      for (const State state : blocks[block]) block_of[state] = block;
    }
    Groups finer;
    for (const auto& block : blocks) {
      std::ranges::move(split(block, signature_of), std::back_inserter(finer));
    }
    if (finer.size() == blocks.size()) return blocks;
    blocks = std::move(finer);
  }
}

Model merge_blocks(const CountedHistories& histories, const Groups& blocks) {
  const Model& model = histories.model;
  Groups groups;
  for (State state : model.states()) {
    if (!histories.complete[state]) groups.push_back({state});
  }
  groups.insert(groups.end(), blocks.begin(), blocks.end());
  std::vector<State> merged(model.size());
  for (State group : ids<State>(groups.size())) {
    for (const State state : groups[group]) merged[state] = group;
  }

  Model result{.symbols = model.symbols, .start = {{merged[model.start.front().state], 1}}};
  for (const auto& group : groups) {
    result.fallback.push_back(merged[model.fallback[group.front()]]);
    for (Input input : model.symbols.inputs.all()) {
      std::map<Output, Branch> row;
      double total = 0;
      for (const State state : group) {
        for (const Branch& branch : model.row(state, input)) {
          Branch& pooled =
              row.try_emplace(branch.output, Branch{branch.output, branch.next}).first->second;
          if (histories.complete[branch.next]) pooled.next = branch.next;
          pooled.evidence += branch.evidence;
          total += branch.evidence;
        }
      }
      for (const auto& [output, pooled] : row) {
        result.branches.push_back(
            {output, merged[pooled.next], pooled.evidence / total, 0, pooled.evidence});
      }
      result.end_row();
    }
  }
  return result;
}

}  // namespace xieta
