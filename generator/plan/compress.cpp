#include "plan/compress.hpp"

#include <algorithm>
#include <cmath>

#include "markov/discounted.hpp"
#include "markov/loop.hpp"
#include "plan/minimize.hpp"
#include "plan/search/coarsen.hpp"

namespace xieta {
namespace {

/// A controller's value takes time and memory for each pair of state and node that the loop
/// reaches. Where the state is the recent past, those are hardly more than the states. But a
/// controller that loses track for good meets each state in each of its nodes.
constexpr std::size_t pairs_per_state = 2;
constexpr std::size_t routine_pairs = 200'000;

/// Without a limit, coarsening goes down in such steps until it loses this share of the gain.
constexpr double shrink_factor = 2.0 / 3, poor_share = 0.05;

class Compression {
 public:
  Compression(const Controller& best, const Model& model, const Task& task, const Model& product)
      : model_(model),
        task_(task),
        product_(product),
        plan_(to_plan(minimized(best), task)),
        // Rewiring goes by the model's own probabilities, which a worst case ignores.
        rewirable_(model.bounds.empty() ? affordable_nodes(model) : 0) {
    add(best, SIZE_MAX);
  }

  std::size_t best_size() const { return found_.front().size; }

  void coarsen_to(SizeLimit limit) {
    if (plan_.size() <= rewirable_) return;
    const Coarsener coarsen(model_, task_, plan_);
    std::size_t size = step_down(coarsen, limit.nodes, limit.pairs);
    while (is_large(size)) size = step_down(coarsen, std::max(size / 2, rewirable_), routine_pairs);
  }

  void coarsen_while_good() {
    if (plan_.size() <= rewirable_) return;
    const Coarsener coarsen(model_, task_, plan_);
    const double best = found_.front().value;
    const double poor = best - poor_share * (best - ExpectedRewards(model_, task_).random_value);
    for (std::size_t size = plan_.size(); is_large(size) && found_.back().value >= poor;) {
      size =
          step_down(coarsen, std::max(static_cast<std::size_t>(shrink_factor * size), rewirable_),
                    routine_pairs);
    }
  }

  void rewire(std::size_t wanted) {
    if (plan_.size() > rewirable_) return;
    for (const auto& [plan, value] : shrunk(Pomdp(model_, task_), plan_, wanted)) {
      add(to_controller(plan, model_.symbols), SIZE_MAX);
    }
  }

  SizeFrontier frontier() && { return without_dominated(std::move(found_)); }

 private:
  bool add(const Controller& controller, std::size_t most_pairs) {
    const std::optional<Loop> loop =
        close_loop_within(product_, controller, task_.discount(), Reading::bounds, most_pairs);
    if (!loop) return false;
    found_.push_back(sized(controller, from_start(product_, solve_discounted(loop->game).values)));
    found_.back().is_exact = model_.bounds.empty();
    return true;
  }

  /// To `size` nodes or, if their loop is too large, to as many as are sure to fit. Returns which.
  std::size_t step_down(const Coarsener& coarsen, std::size_t size, std::size_t spare_pairs) {
    const std::size_t pairs = spare_pairs + pairs_per_state * product_.size();
    const std::size_t safe = std::max(pairs / model_.size(), rewirable_);
    plan_ = coarsen(size);
    const bool fits = add(to_controller(plan_, model_.symbols), size <= safe ? SIZE_MAX : pairs);
    return fits ? size : step_down(coarsen, safe, spare_pairs);
  }

  bool is_large(std::size_t size) const { return size > std::max<std::size_t>(rewirable_, 1); }

  const Model& model_;
  const Task& task_;
  const Model& product_;
  Plan plan_;  ///< The last that coarsening gave.
  std::size_t rewirable_;
  SizeFrontier found_;
};

}  // namespace

SizeFrontier compress_tracked(const Controller& best, const Model& model, const Task& task,
                              const Model& product, SizeLimit limit) {
  Compression compression(best, model, task, product);
  limit.nodes < compression.best_size() ? compression.coarsen_to(limit)
                                        : compression.coarsen_while_good();
  compression.rewire(limit.nodes);
  return std::move(compression).frontier();
}

}  // namespace xieta
