#include "markov/qualitative.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "markov/credal_row.hpp"
#include "markov/nature.hpp"

namespace xieta {
namespace {

using Set = std::vector<bool>;

/// The transitions that nature leaves open while it keeps to a set of states.
class Graph {
 public:
  explicit Graph(const Game& game)
      : game_(game),
        probabilities_(game.next.size()),
        first_arrival_(game.size() + 1),
        arrivals_(game.next.size()) {
    for (const Index next : game.next) ++first_arrival_[next];
    std::partial_sum(first_arrival_.begin(), first_arrival_.end(), first_arrival_.begin());
    for (Index s = 0; s < game.size(); ++s) {
      for (Index b = game.first_branch[s]; b < game.first_branch[s + 1]; ++b) {
        arrivals_[--first_arrival_[game.next[b]]] = {s, b};
      }
    }
    confine(Set(game.size(), true));
  }

  template <class Test>
  Set where(Test test) const {
    Set set(game_.size());
    for (Index s = 0; s < game_.size(); ++s) set[s] = test(s);
    return set;
  }

  /// The largest part of `set` that nature can stay in. There it then takes every way that does.
  Set confine(Set set) {
    std::vector<Index> pending(set.size());
    std::iota(pending.begin(), pending.end(), 0);
    for (Set is_pending(set.size(), true); !pending.empty();) {
      const Index s = pending.back();
      pending.pop_back();
      is_pending[s] = false;
      if (!set[s]) continue;
      if (const auto staying = widest_distribution(game_, s, set)) {
        std::ranges::copy(*staying, probabilities_.begin() + game_.first_branch[s]);
      } else if (game_.discount[s] > 0) {
        set[s] = false;
        for (const Arrival& arrival : arrivals(s)) {
          if (!is_pending[arrival.from]) pending.push_back(arrival.from);
          is_pending[arrival.from] = true;
        }
      }
    }
    return set;
  }

  /// The fewest open transitions from each state to a goal, all `within`; infinite if none lead
  /// there. A walk ends where h = 0.
  Values distances(const Set& goals, const Set& within) const {
    Values distance(game_.size(), HUGE_VAL);
    std::vector<Index> found;
    const auto find = [&](Index s, double steps) {
      if (!within[s] || distance[s] <= steps) return;
      distance[s] = steps;
      found.push_back(s);
    };
    for (Index s = 0; s < game_.size(); ++s) {
      if (goals[s]) find(s, 0);
    }
    for (std::size_t done = 0; done < found.size();) {
      const Index s = found[done++];
      for (const auto& [from, branch] : arrivals(s)) {
        if (probabilities_[branch] > 0 && game_.discount[from] > 0) find(from, distance[s] + 1);
      }
    }
    return distance;
  }

  Set reaching(const Set& goals, const Set& within) const {
    const Values distance = distances(goals, within);
    return where([&](Index s) { return std::isfinite(distance[s]); });
  }

  /// The largest part of `set` that nature can stay in with a goal for ever in reach.
  Set surely_reaching(const Set& goals, Set set) {
    for (;;) {
      const Set confined = confine(std::move(set));
      set = reaching(goals, confined);
      if (set == confined) return set;
    }
  }

  /// Taking every way can make a walk last astronomically long. This mostly takes the shortest.
  void hurry(const Set& exits, const Set& within) {
    constexpr double haste = 0.999;
    Values distance = distances(exits, within);
    std::ranges::replace(distance, HUGE_VAL, game_.size());
    Game open = game_;
    for (std::size_t b = 0; b < open.room.size(); ++b) open.room[b] *= probabilities_[b] > 0;
    Nature nature(open);
    for (Index s = 0; s < game_.size(); ++s) {
      if (!within[s] || exits[s]) continue;
      nature.worst(s, 1, distance);
      for (Index i = 0; i < game_.width(s); ++i) {
        double& probability = probabilities_[game_.first_branch[s] + i];
        probability = std::lerp(probability, nature.choice(s)[i], haste);
      }
    }
  }

  Values& probabilities() { return probabilities_; }

 private:
  struct Arrival {
    Index from;
    Index branch;
  };
  std::span<const Arrival> arrivals(Index s) const {
    return {arrivals_.data() + first_arrival_[s], arrivals_.data() + first_arrival_[s + 1]};
  }

  const Game& game_;
  Values probabilities_;
  std::vector<Index> first_arrival_;
  std::vector<Arrival> arrivals_;
};

/// Whether the value is the chance of ending in a paying state, up to its sign.
bool is_chance(const Game& game) {
  for (Index s = 0; s < game.size(); ++s) {
    const double g = std::abs(game.reward[s]), h = game.discount[s];
    if (!(g == 0 && (h == 0 || h == 1)) && !(g == 1 && h == 0)) return false;
  }
  return std::ranges::min(game.reward) == 0 || std::ranges::max(game.reward) == 0;
}

}  // namespace

Fates decide_on_graph(const Game& game) {
  Graph graph(game);
  const Set all(game.size(), true);
  const Set paying = graph.where([&](Index s) { return game.reward[s] != 0; });
  const Set lasting = graph.where([&](Index s) { return game.discount[s] == 1; });
  Set zero, infinite, sure(game.size());
  const auto exits = [&] {
    return graph.where([&](Index s) { return zero[s] || sure[s] || !lasting[s]; });
  };
  if (std::ranges::min(game.reward) < 0) {
    // Nature seeks the paying states, and wins for ever if it can come back to them for ever.
    zero = graph.reaching(paying, all);
    zero.flip();
    const Set endless = Graph(game).surely_reaching(paying, lasting);
    infinite = graph.reaching(endless, all);
    graph.confine(endless);
    if (is_chance(game)) sure = graph.confine(Graph(game).surely_reaching(paying, all));
  } else {
    // Nature shuns them, and loses for ever unless it can make sure of an exit.
    zero = Graph(game).confine(graph.where([&](Index s) { return !paying[s]; }));
    infinite = graph.surely_reaching(exits(), all);
    infinite.flip();
    if (is_chance(game)) {
      sure = graph.reaching(zero, all);
      sure.flip();
    }
    graph.confine(zero);
  }
  graph.hurry(exits(), graph.where([&](Index s) { return !infinite[s]; }));
  Fates result{.probabilities = std::move(graph.probabilities())};
  for (Index s = 0; s < game.size(); ++s) {
    result.fates.push_back(infinite[s] ? Fate::infinite
                           : zero[s]   ? Fate::zero
                           : sure[s]   ? Fate::sure
                                       : Fate::finite);
  }
  return result;
}

}  // namespace xieta
