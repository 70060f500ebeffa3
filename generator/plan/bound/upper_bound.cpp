#include "plan/bound/upper_bound.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "plan/bound/interpolation.hpp"
#include "plan/exact/policy.hpp"
#include "support/matrix.hpp"
#include "support/work.hpp"

// A controller that saw the state would earn V(s). One with a belief b loses g(b) of that, where
//   g(b) = min over inputs of  Σ b(s) (V(s) - Q(s, input)) + discount × Σ over outputs of g(b')
// and each b' is scaled by its chance. Knowing more never hurts, so g(b') is at least Σ weight × g
// over any known beliefs that fit into b'. With those in place of each b', a finite set of beliefs
// is an ordinary MDP, whose solution is a lower bound on g (Hauskrecht 2000; Poupart et al. 2011).
namespace xieta {
namespace {

/// Each round adds one belief for so many that there are, and one at least.
constexpr std::size_t beliefs_per_added = 5, most_beliefs = 3'000;
/// Beliefs are added only after so many rounds on those that there are.
constexpr int rounds_per_addition = 2;
/// After the first few rounds, it stops once so many have added less than this share to the loss.
constexpr std::size_t fewest_rounds = 30;
constexpr int patience = 10;
constexpr double settled_loss = 0.005;
constexpr int traffic_sweeps = 50;
/// In a successor's weight that is misplaced: below this it needs no belief of its own.
constexpr double least_misfit = 1e-7;

class LossBound {
 public:
  LossBound(const Model& model, double discount, const Policy& seeing)
      : model_(model),
        discount_(discount),
        update_(model),
        interpolate_(model.size()),
        regrets_(model.size(), model.symbols.inputs.size(), HUGE_VAL) {
    for (const auto& [state, input, row] : model.all_rows()) {
      if (row.empty()) continue;
      const double value = q_value(model, discount, seeing, state, input);
      regrets_[state][input] = std::max(seeing.values[state] - value, 0.0);
    }
    // A mixture's component is taken to be known, which leaves each belief few states.
    std::vector<Belief> parts(model.component_count());
    for (const StateWeight& entry : model.start)
      parts[model.component(entry.state)].push_back(entry);
    for (const Belief& part : parts) {
      if (part.empty()) continue;
      starts_.push_back({beliefs_.size(), mass(part)});
      add(normalized(part));
    }
  }

  std::size_t size() const { return beliefs_.size(); }
  double work() const { return work_ + interpolate_.work(); }

  /// Solves the MDP, and returns the least loss from the start.
  double solve() {
    Game game;
    for (const std::vector<Option>& options : options_) {
      for (const Option& option : options) {
        double left = 1;  // goes to a last state, where nothing more is lost
        for (const auto& [point, weight] : option.next) {
          game.add_branch(point, weight, -option.regret);
          left -= weight;
        }
        game.add_branch(size(), std::max(left, 0.0), -option.regret);
        game.end_row();
      }
      game.end_state(discount_);
    }
    game.add_branch(size(), 1.0, 0);
    game.end_row();
    game.end_state(discount_);
    constexpr double precision = 1e-6, sweeps_to_solve = 60;
    const Solution solution = solve_discounted(game, {HUGE_VAL, precision});
    work_ += sweeps_to_solve * game.next.size();
    for (std::size_t j = 0; j < size(); ++j) {
      losses_[j] = -solution.values[j];
      chosen_[j] = solution.rows[j] - game.first_row[j];
    }
    double loss = -solution.residual / (1 - discount_);
    for (const auto& [point, weight] : starts_) loss += weight * losses_[point];
    return loss;
  }

  /// Interpolates afresh after each chosen input. With `grows`, the busiest successors that fit
  /// worst then become beliefs of their own.
  void refine(bool grows) {
    const Values traffic = chosen_traffic();
    set_worths();
    Wishes wishes;
    for (std::size_t j = 0; j < size(); ++j) {
      if (traffic[j] > 0) follow(j, options_[j][chosen_[j]], traffic[j], wishes);
    }
    auto& [successors, corners] = wishes;
    for (const auto& [state, weight] : corners) successors.emplace_back(weight, Belief{{state, 1}});
    std::ranges::stable_sort(successors, std::greater(), &Wish::first);
    const std::size_t before = size(), wanted = grows ? before + 1 + before / beliefs_per_added : 0;
    for (const auto& [priority, belief] : successors) {
      if (size() >= wanted) break;
      const auto is_same = [&, &one = belief](const Belief& other) {
        return overlap(one, other) > 1 - rare;
      };
      if (std::none_of(beliefs_.begin() + before, beliefs_.end(), is_same)) add(belief);
    }
  }

 private:
  /// One input from one belief.
  struct Option {
    Input input;
    double regret = 0;
    std::vector<Portion> next;
  };
  using Wish = std::pair<double, Belief>;  // with its priority
  struct Wishes {
    std::vector<Wish> successors;
    std::map<State, double> corners;  ///< Weight that went to states which are no belief yet.
  };

  void add(const Belief& belief) {
    const std::size_t point = size();
    if (belief.size() == 1) corners_[belief.front().state] = point;
    beliefs_.push_back(by_state(belief));
    losses_.push_back(0);
    worths_.push_back(0);
    chosen_.push_back(0);
    Values regrets(regrets_.columns());
    for (const auto& [state, weight] : belief) add_scaled(regrets, weight, regrets_[state]);
    std::vector<Option>& options = options_.emplace_back();
    Wishes unused;
    for (Input input : model_.symbols.inputs.all()) {
      if (std::isinf(regrets[input])) continue;
      follow(point, options.emplace_back(Option{input, regrets[input]}), 0, unused);
    }
    // No controller can come here. To lose nothing is a bound all the same.
    if (options.empty()) options.emplace_back();
  }

  /// What a belief loses beyond its states' own losses, which any remainder gets.
  void set_worths() {
    worths_ = losses_;
    for (std::size_t j = 0; j < size(); ++j) {
      for (const auto& [state, weight] : beliefs_[j]) {
        const auto corner = corners_.find(state);
        if (corner != corners_.end()) worths_[j] -= weight * losses_[corner->second];
      }
    }
  }

  void follow(std::size_t point, Option& option, double traffic, Wishes& wishes) {
    std::map<std::size_t, double> next;
    const std::size_t steps_a_state =
        model_.symbols.outputs.size() + 2 * model_.branches.size() / regrets_.cells().size();
    work_ += scalar_loop_work(beliefs_[point].size() * steps_a_state);
    for (Belief& outcome : update_.outcomes(beliefs_[point], option.input)) {
      if (outcome.empty()) continue;
      outcome = by_state(std::move(outcome));
      const Belief successor = normalized(outcome);
      double misfit = 0;
      for (const auto& [known, weight] : interpolate_(outcome, beliefs_, worths_)) {
        next[known] += weight;
        if (traffic > 0) misfit += weight * (1 - overlap(successor, beliefs_[known]));
      }
      for (std::size_t i = 0; i < outcome.size(); ++i) {
        const double left = interpolate_.remainder()[i];
        misfit += left * (1 - successor[i].probability);
        if (left < rare * outcome[i].probability) continue;
        if (const auto corner = corners_.find(outcome[i].state); corner != corners_.end()) {
          next[corner->second] += left;
        } else if (traffic * left > least_misfit) {
          wishes.corners[outcome[i].state] += traffic * left;
        }
      }
      if (traffic * misfit > least_misfit)
        wishes.successors.emplace_back(traffic * misfit, successor);
    }
    option.next.clear();
    for (const auto& [known, weight] : next) option.next.push_back({known, weight});
  }

  /// By belief, about how often the chosen inputs lead there, discounted.
  Values chosen_traffic() {
    traffic_.resize(size());
    for (int sweep = 0; sweep < traffic_sweeps; ++sweep) {
      Values next(size());
      for (const auto& [point, weight] : starts_) next[point] = (1 - discount_) * weight;
      for (std::size_t j = 0; j < size(); ++j) {
        for (const auto& [point, weight] : options_[j][chosen_[j]].next) {
          next[point] += discount_ * traffic_[j] * weight;
        }
        work_ += scalar_step * options_[j][chosen_[j]].next.size();
      }
      traffic_ = std::move(next);
    }
    return traffic_;
  }

  const Model& model_;
  double discount_;
  BeliefUpdate update_;
  Interpolation interpolate_;
  Matrix<double> regrets_;  ///< V - Q, by state and input. Infinite where there is no row.
  std::vector<Portion> starts_;
  absl::flat_hash_map<State, std::size_t> corners_;  ///< The beliefs that are sure of a state.
  double work_ = 0;

  // By belief.
  std::vector<Belief> beliefs_;
  std::vector<std::vector<Option>> options_;
  std::vector<std::size_t> chosen_;
  Values losses_, worths_, traffic_;
};

}  // namespace

double upper_bound_on(const Model& paying, double discount, double budget) {
  if (!paying.bounds.empty()) {
    Model precise = paying;
    precise.bounds.clear();
    return upper_bound_on(precise, discount, budget);
  }
  const Policy seeing = optimal_policy(paying, discount);
  double most = seeing.residual / (1 - discount);
  for (const auto& [state, probability] : paying.start) most += probability * seeing.values[state];
  if (is_tracked(paying)) return most;

  LossBound bound(paying, discount, seeing);
  Values losses{std::max(bound.solve(), 0.0)};  // by round
  while (bound.work() < budget && bound.size() < most_beliefs) {
    bound.refine(losses.size() % rounds_per_addition == 0);
    losses.push_back(std::max(losses.back(), bound.solve()));
    const bool has_settled = losses.size() > fewest_rounds &&
                             losses.end()[-patience] >= (1 - settled_loss) * losses.back();
    if (has_settled) break;
  }
  return most - losses.back();
}

}  // namespace xieta
