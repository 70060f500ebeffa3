#pragma once

#include <optional>

#include "domain/controller.hpp"
#include "domain/task.hpp"
#include "plan/exact/policy.hpp"
#include "support/workers.hpp"

namespace xieta {

struct DesignOptions {
  Solver solver = Solver::automatic;
  /// Bounds the value on intervals of this confidence around a tracked model's evidence.
  std::optional<double> confidence;
  /// Maximises the lower bound. An interval model is always treated so.
  bool robust = false;
  bool open_loop = false;
  bool cautious = true;  ///< See with_pessimism().
  /// The share of the gain over random inputs that a smaller controller may give up.
  double tolerance = 0.005;
  std::optional<std::size_t> max_states;
  std::optional<std::size_t> max_bytes;
  /// Under those limits, how many pairs of state and node a tracked model's loop may have.
  std::size_t most_pairs = 4'000'000;
  /// Scales the search that follows a quick first pass. A learned model gets that search only
  /// under a limit on size, or if this is above 1.
  double effort = 1;
  /// Optional. A search also starts from this controller, which must keep the task's prohibitions.
  const Controller* seed = nullptr;
  bool overrides = false;  ///< See with_overrides(). Only plan() looks at this.

  bool is_limited() const { return max_states || max_bytes; }
  bool has_room_for(const Controller& controller) const;
};

/// A controller, and what its model says of it.
struct Design {
  struct Size {
    std::size_t states;
    double value;
  };

  Controller controller;   ///< Pruned, minimal and total.
  Controller unminimized;  ///< Behaves the same. Test vectors come from this one.
  double value = 0;        ///< The expected discounted reward of `controller`.
  double bound = 0;        ///< No controller of any size has a higher `value`.
  bool open_loop = false;
  std::vector<Size> sizes;         ///< The best found at a range of sizes, smallest first.
  std::optional<Interval> bounds;  ///< On `value`, for an interval model or a confidence.
  std::optional<double>
      closed_loop_value;  ///< With DesignOptions::open_loop: what listening would earn.

  /// Adds this to every value and bound.
  void raise_values(double amount);
};

/// For a controller that came from elsewhere than design_controller(). It has no bounds.
Design design_of(Controller controller, Controller unminimized, const Model& paying,
                 double discount);

/// upper_bound_on() a model that pays all rewards, with as much work as the options warrant.
double bound_for(const Model& paying, double discount, const DesignOptions& options);

/// Model + Task -> the controller to emit. Throws UnmetRequirement if none fits the limits.
Design design_controller(const Model& model, const Task& task, const DesignOptions& options,
                         const Workers& workers);

}  // namespace xieta
