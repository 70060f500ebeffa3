#include "plan/search/forward_search.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "plan/minimize.hpp"

#include "plan/search/lookahead.hpp"
#include "plan/search/shortlist.hpp"
#include "support/random.hpp"
#include "support/work.hpp"

namespace xieta {
namespace {

// Set on benchmarks/planning and on the field's benchmarks.
/// A trial lasts so many horizons, and steps, at most.
constexpr double horizons_a_trial = 2, longest_trial = 150;
/// Every other trial guides only this share of its inputs. All but the first draw up to that share.
constexpr double least_guided = 0.1, most_drawn = 0.3;
/// The search ends after so many trials in a row that raise the start's value by less than this
/// share of what control is worth.
constexpr int idle_trials = 100;
constexpr double slight_rise = 1e-3;
/// A vector is added if it gains this share of the rewards' range.
constexpr double least_backup = 1e-4;
constexpr std::size_t fewest_vectors = 32;
/// The work of writing one state's value into a column.
constexpr std::size_t steps_to_store = 4;

/// Alpha vectors that are added one at a time. They begin as what the safest inputs are sure to
/// earn, so each is a lower bound.
class VectorSet {
 public:
  explicit VectorSet(const Pomdp& pomdp)
      : pomdp_(pomdp), values_(pomdp.states(), pomdp.task.size(), pomdp.rewards.safe_value) {
    for (Mode mode : pomdp.task.modes()) {
      PlanNode& vertex = all_.graph.emplace_back(PlanNode{mode, pomdp.rewards.safest(mode)});
      for (Output y : ids<Output>(pomdp.outputs()))
        vertex.next.emplace_back(pomdp.task.move(mode, {vertex.input, y}).next);
      numbers_.emplace_back(mode);
    }
    graph_ = all_.graph;
    is_used_.resize(count_ = graph_.size());
    make_room();
  }

  Lookahead& lookahead() { return lookahead_.value(); }
  double work() { return work_ + lookahead().work(); }

  /// The policy that the start's best vector is the value of.
  Plan exact_plan() {
    Plan plan = all_;
    plan.start = numbers_[lookahead().best(pomdp_.model.start, Mode(0)).node];
    prune(plan);
    return plan;
  }

  void back_up(const BeliefPoint& point) {
    const auto [present, worth] = lookahead().best(point.belief, point.mode);
    const auto [vertex, value] = lookahead().back_up(point);
    for (const Node next : vertex.next) is_used_[next] = true;
    if (value <= worth + least_backup * pomdp_.rewards.range) {
      is_used_[present] = true;
      return;
    }
    const Node added(count_++);
    for (State state : pomdp_.model.states()) {
      double ahead = 0;
      for (const Branch& b : pomdp_.model.row(state, vertex.input)) {
        ahead += b.probability * values_[b.next][vertex.next[b.output]];
      }
      values_[state][added] =
          pomdp_.rewards.by_mode[point.mode][vertex.input][state] + pomdp_.discount * ahead;
    }
    const std::size_t row_width =
        pomdp_.model.branches.size() / pomdp_.states() / pomdp_.arrivals.size();
    work_ += pomdp_.states() * scalar_loop_work(row_width + steps_to_store);
    graph_[added] = vertex;
    numbers_.emplace_back(all_.size());
    for (Node& next : all_.graph.emplace_back(vertex).next) next = numbers_[next];
    lookahead().ban(added, false);
    if (count_ == graph_.size()) make_room();
  }

 private:
  /// Keeps the first vectors, the newest, and those that were used since the last time.
  void make_room() {
    const std::size_t modes = pomdp_.task.size();
    std::vector<Node> kept;
    for (Node node : ids<Node>(count_)) {
      if (node < modes || is_used_[node] || node + fewest_vectors / 2 >= count_)
        kept.push_back(node);
    }
    const std::size_t room = 2 * kept.size() + fewest_vectors;
    PairTable values(pomdp_.states(), room);
    std::vector<PlanNode> graph(room);
    for (State state : pomdp_.model.states()) {
      for (std::size_t i = 0; i < kept.size(); ++i) values[state][i] = values_[state][kept[i]];
    }
    for (std::size_t i = 0; i < kept.size(); ++i) {
      graph[i] = graph_[kept[i]];
      numbers_[i] = numbers_[kept[i]];
    }
    numbers_.resize(kept.size());
    work_ += scalar_step * values.cells().size() + (lookahead_ ? lookahead_->work() : 0);
    std::tie(values_, graph_, count_) =
        std::tuple(std::move(values), std::move(graph), kept.size());
    is_used_.assign(room, false);
    lookahead_.emplace(pomdp_, graph_, values_);
    for (std::size_t spare = count_; spare < room; ++spare) lookahead_->ban(Node(spare));
  }

  const Pomdp& pomdp_;
  std::vector<PlanNode> graph_;  ///< Only the modes count. Those past `count_` are spare.
  PairTable values_;
  Plan all_;                   ///< A node for every vector that there ever was.
  std::vector<Node> numbers_;  ///< By vector, that node.
  std::size_t count_ = 0;
  std::vector<bool> is_used_;
  std::optional<Lookahead> lookahead_;
  double work_ = 0;
};

/// The beliefs of one simulated run, with their modes. With the chance `guided`, an input is the
/// best for the true state, and otherwise the best that the vectors know. It is cut short if
/// backing them up would overdraw the budget, which pays for that in advance.
std::vector<std::pair<Belief, Mode>> trial(const Pomdp& pomdp, const Shortlist& shortlist,
                                           Lookahead& lookahead, double guided, double drawn,
                                           Random& random, double& budget) {
  const double longest = std::min(horizons_a_trial / (1 - pomdp.discount), longest_trial);
  const std::size_t branches_a_state = pomdp.model.branches.size() / pomdp.states();
  BeliefUpdate update(pomdp.model);
  std::vector<std::pair<Belief, Mode>> path;
  Belief belief = pomdp.model.start;
  State state = random.pick(belief).state;
  for (Mode mode(0); path.size() < longest && budget > 0;) {
    path.emplace_back(belief, mode);
    const std::vector<Input> inputs = shortlist(belief, mode);
    budget -= scalar_step * belief.size() * (branches_a_state + inputs.size() * pomdp.outputs());
    const auto stays = [&](const Branch& branch) { return branch.next == state; };
    if (belief.size() == 1 && std::ranges::all_of(pomdp.model.rows(state), stays)) break;
    const Input input = random.unit() < drawn ? inputs[random.below(inputs.size())]
                        : random.unit() < guided
                            ? shortlist.best_if_seen(state, mode)
                            : lookahead.back_up({pomdp, belief, mode, inputs}).vertex.input;
    const Branch& taken = random.pick(pomdp.model.row(state, input));
    update(path.back().first, {input, taken.output}, belief);
    if (belief.empty()) break;
    normalize(belief);
    std::tie(state, mode) =
        std::pair(taken.next, pomdp.task.move(mode, {input, taken.output}).next);
  }
  return path;
}

/// A node for each vector that the policy meets, the likeliest first. A node acts as is best for
/// the first belief that leads to it.
Plan graph_of(const Pomdp& pomdp, const Shortlist& shortlist, Lookahead& lookahead,
              std::size_t size) {
  struct Edge {
    std::optional<std::pair<Node, Output>> source;
    Belief belief;
    Mode mode;
  };
  std::multimap<double, Edge, std::greater<>> open{{1, {{}, pomdp.model.start, Mode(0)}}};
  std::vector<Node> vectors;  // by node
  Plan plan;
  while (!open.empty()) {
    const auto entry = open.extract(open.begin());
    const auto& [source, belief, mode] = entry.mapped();
    const std::vector<double>& scores = lookahead.scores(belief, mode);
    const auto score = [&](Node vector) { return scores[vector]; };
    const Node best(std::ranges::max_element(scores) - scores.begin());
    const auto known = std::ranges::max_element(vectors, {}, score);
    const double loss = known == vectors.end() ? HUGE_VAL : score(best) - score(*known);
    const bool is_new = std::isinf(loss) || (loss > least_backup * pomdp.rewards.range &&
                                             entry.key() > 0 && plan.size() < size);
    const Node node(is_new ? plan.size() : known - vectors.begin());
    if (source) plan.graph[source->first].next[source->second] = node;
    if (!is_new) continue;

    vectors.push_back(best);
    const BeliefPoint point(pomdp, belief, mode, shortlist(belief, mode));
    const Input input = plan.graph.emplace_back(lookahead.back_up(point).vertex).input;
    for (Output output : ids<Output>(pomdp.outputs())) {
      const Belief& outcome = point.outcomes[input][output];
      const double chance = mass(outcome) > rare ? mass(outcome) : 0;
      open.emplace(entry.key() * pomdp.discount * chance,
                   Edge{{{node, output}},
                        chance > 0 ? normalized(outcome) : pomdp.typical[input][output],
                        pomdp.task.move(mode, {input, output}).next});
    }
  }
  return plan;
}

}  // namespace

TrialPlans plan_by_trials(const Pomdp& pomdp, std::size_t size, double budget) {
  const Shortlist shortlist(pomdp);
  Random random(1);
  VectorSet vectors(pomdp);
  double value = pomdp.rewards.safe_value;
  for (int run = 0, idle = 0; vectors.work() < budget && idle < idle_trials; ++run, ++idle) {
    const double guided = run % 2 == 0 ? 1 : least_guided;
    const double drawn = run == 0 ? 0 : most_drawn * random.unit();
    auto path = trial(pomdp, shortlist, vectors.lookahead(), guided, drawn, random, budget);
    for (; !path.empty(); path.pop_back()) {
      const auto& [belief, mode] = path.back();
      vectors.back_up({pomdp, belief, mode, shortlist(belief, mode)});
    }
    const double now = vectors.lookahead().best(pomdp.model.start, Mode(0)).value;
    if (now > value + slight_rise * pomdp.rewards.gain(now))
      std::tie(value, idle) = std::pair(now, 0);
  }
  const Controller exact = minimized(to_controller(vectors.exact_plan(), pomdp.model.symbols));
  return {graph_of(pomdp, shortlist, vectors.lookahead(), size),
          {to_plan(exact, pomdp.task), vectors.lookahead().best(pomdp.model.start, Mode(0)).value}};
}

}  // namespace xieta
